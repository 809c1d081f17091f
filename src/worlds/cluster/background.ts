import type { ApiServer } from "./api/server.ts";
import type { Alarm, Clock } from "./clock.ts";

/** When a job runs again, and whether a run with no `until` goes on for that. */
export interface Rerun {
  readonly after: number | "backoff";
  /** A retry can only end differently once something in the cluster has changed. */
  readonly waitedFor: "always" | "after a change" | "never";
}

export interface Job {
  /** A job is due, or has a timer, only once for each key. */
  readonly key: string;
  /** Seconds. Crossplane's controllers go from 1 to 60. */
  readonly backoff?: { readonly first: number; readonly longest: number };
  run(): Promise<Rerun | undefined>;
}

interface Timer {
  readonly alarm: Alarm;
  readonly waitedFor: Rerun["waitedFor"];
  readonly revision: number;
}

/** The work queue of the controllers that call no function: their work takes no time, and goes before any XR's. */
export class Background {
  private readonly clock: Clock;
  private readonly server: ApiServer;
  private readonly due = new Map<string, Job>();
  private readonly timers = new Map<string, Timer>();
  private readonly failures = new Map<string, number>();

  constructor(clock: Clock, server: ApiServer) {
    this.clock = clock;
    this.server = server;
  }

  get isWaitedFor(): boolean {
    for (const { waitedFor, revision } of this.timers.values())
      if (waitedFor === "always" || (waitedFor === "after a change" && revision !== this.server.revision)) return true;
    return false;
  }

  wake(job: Job): void {
    this.due.set(job.key, job);
  }

  /** Says whether a job was due. */
  async runNext(): Promise<boolean> {
    const [job] = this.due.values();
    if (job) await this.run(job);
    return job !== undefined;
  }

  /** Runs a job ahead of its turn, if it is due. */
  async hasten(key: string): Promise<void> {
    const job = this.due.get(key);
    if (job) await this.run(job);
  }

  /** Sets the job's timer, in place of any that it had. */
  plan(job: Job, again: Rerun | undefined): void {
    const { key, backoff: { first, longest } = { first: 1, longest: 60 } } = job;
    const pending = this.timers.get(key);
    if (pending) pending.alarm.cancelled = true;
    this.timers.delete(key);
    const failures = this.failures.get(key) ?? 0;
    if (again?.after === "backoff") this.failures.set(key, failures + 1);
    else this.failures.delete(key);
    if (again === undefined) return;

    const delay = again.after === "backoff" ? Math.min(first * 2 ** failures, longest) : again.after;
    const alarm = this.clock.after(delay, "timer", () => {
      this.timers.delete(key);
      this.wake(job);
    });
    this.timers.set(key, { alarm, waitedFor: again.waitedFor, revision: this.server.revision });
  }

  private async run(job: Job): Promise<void> {
    this.due.delete(job.key);
    this.plan(job, await job.run());
  }
}
