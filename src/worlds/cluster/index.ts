import { qualifiedName } from "../../kube/identity.ts";
import { LIMITS } from "../../kube/limits.ts";
import { withCommas } from "../../kube/numerals.ts";
import type { Surroundings } from "../../trace/trace.ts";
import type { RunWorld, WorldHost } from "../world.ts";
import { refusedDefinitions } from "./api/definitions.ts";
import { type Cluster, emptyCluster } from "./cluster.ts";
import { Controllers } from "./controllers.ts";
import { Journal } from "./journal.ts";
import { Nesting } from "./nesting.ts";
import { populate } from "./populate.ts";
import { Providers } from "./providers/index.ts";
import { recordRefusedXrs } from "./refused-xrs.ts";
import { playToRest } from "./rest.ts";
import { keepRevisions } from "./revisions.ts";
import { Supporting } from "./supporting.ts";
import { Timeline } from "./timeline.ts";
import { Unheard } from "./unheard.ts";
import { applyUpdate } from "./update.ts";
import { Workers } from "./workers.ts";

/** With no `until`, an XR that has written something at this many timers in a row is not waited for. */
const RESTLESS_TIMERS = 10;
/** Nor is one that keeps waking itself to fail again, as on v1.20 when each attempt names a refused resource anew. */
const RESTLESS_FAILURES = 100;

const counted = (limit: number, what: string): string => `the limit of ${withCommas(limit)} ${what}`;

/** Runs until the scenario is over, and names the limit if one ended it first. */
async function play(
  cluster: Cluster,
  workers: Workers,
  journal: Journal,
  { operations }: Supporting,
  providers: Providers | undefined,
  atLeastUntil: number,
): Promise<string | undefined> {
  const { clock, queue, scenario, background } = cluster;
  const { until, timeline } = scenario.settings;
  const earliestEnd = Math.max(timeline.at(-1)?.at ?? 0, atLeastUntil);
  const nesting = new Nesting(cluster.server);
  for (let ticks = 0; ; ) {
    if (clock.next()?.at !== clock.now) {
      while (await background.runNext()) {
        if (operations.limit !== undefined) return operations.limit;
        if (ticks++ >= LIMITS.clockEvents) return counted(LIMITS.clockEvents, "clock events");
      }
      const due = queue.take();
      if (due && journal.begun >= LIMITS.reconciles) return counted(LIMITS.reconciles, "reconciles");
      if (due) {
        if (
          until === undefined &&
          clock.now >= earliestEnd &&
          journal.failuresInARow(due.identity) >= RESTLESS_FAILURES
        )
          return `${counted(RESTLESS_FAILURES, "failed reconciles")} for ${qualifiedName(due.identity)}, each of which sets off the next`;
        const tooDeep = nesting.tooDeep(due.identity);
        if (tooDeep !== undefined) return tooDeep;
        await workers.start(due.identity, due.triggers);
        const tooWide = nesting.tooWide(
          due.identity,
          Object.keys(journal.latestOf(due.identity)?.composed ?? {}).length,
        );
        if (tooWide !== undefined) return tooWide;
        continue;
      }
      const next = clock.next();
      if (next === undefined || next.at > (until ?? Number.POSITIVE_INFINITY)) return undefined;
      if (until === undefined && clock.now >= earliestEnd && queue.isIdle) {
        const waitedFor = journal.firstUnsettled(({ identity }) => queue.timerOf(identity) !== undefined);
        if (waitedFor === undefined && !background.isWaitedFor && !providers?.isBusy) return undefined;
        if (providers && providers.rounds > LIMITS.providerRounds)
          return counted(
            LIMITS.providerRounds,
            "rounds of automatic providers, in each of which a resource appeared or changed",
          );
        if (waitedFor && waitedFor.timers >= RESTLESS_TIMERS) {
          return `${counted(RESTLESS_TIMERS, "timers")} for ${qualifiedName(waitedFor.identity)}, which changes something on every reconcile`;
        }
      }
    }
    if (ticks++ >= LIMITS.clockEvents) return counted(LIMITS.clockEvents, "clock events");
    await clock.tick();
  }
}

/** A reconcile that is blocked when the run ends still gets its ending. Nothing else happens meanwhile. */
async function finishBlocked({ clock }: Cluster, workers: Workers): Promise<void> {
  for (let next = clock.next(); next && workers.sessions.size > 0; next = clock.next()) {
    if (next.lane === "read") await clock.tick();
    else next.cancelled = true;
  }
}

/** Crossplane's controller against an API server, over simulated time. */
export const runClusterWorld: RunWorld = async (scenario, host) => {
  const cluster = emptyCluster(scenario, host);
  const refusedXrs = populate(cluster);
  keepRevisions(cluster);
  const journal = new Journal(host);
  const controllers = new Controllers(cluster);
  const supporting = new Supporting(cluster, controllers);
  const update = host.toRest?.update;
  const functionFor: WorldHost["functionFor"] = (...step) =>
    (update && cluster.scenario !== scenario ? update : host).functionFor(...step);
  const workers = new Workers(cluster, controllers, supporting.claims, { ...host, functionFor }, journal);
  const providers = scenario.settings.providers === "auto" ? new Providers(cluster, controllers, journal) : undefined;
  const timeline = new Timeline(cluster, controllers, journal, providers);
  const unheard = new Unheard(cluster, journal);
  await recordRefusedXrs(journal, refusedXrs);
  controllers.start("start");
  for (const [index, event] of scenario.settings.timeline.entries()) {
    cluster.clock.at(event.at, "timeline", async () => {
      await unheard.record(event.at);
      if (event.type === "restart") for (const session of [...workers.sessions]) await session.cancel();
      unheard.ignoring(event.missed, () => timeline.play(event, index));
    });
  }

  const playUntil = (time: number): Promise<string | undefined> =>
    play(cluster, workers, journal, supporting, providers, time);
  let limit = await (host.toRest ? playToRest(cluster, playUntil, 0) : playUntil(0));
  let updated: Surroundings["update"];
  if (update) {
    const [at, earlierLimit] = [Math.ceil(cluster.clock.now) + 1, limit];
    cluster.clock.at(at, "timeline", () => {
      updated = { at, earlierLimit, refusals: applyUpdate(cluster, update.scenario) };
      providers?.follow(cluster.scenario);
      // A function's own code may have changed, which no watch hears.
      controllers.start("restart");
    });
    limit = await playToRest(cluster, playUntil, at);
  }
  if (limit === undefined) await unheard.record(Number.POSITIVE_INFINITY);
  await finishBlocked(cluster, workers);
  if (limit === undefined) timeline.finish();
  const eventTargets = timeline.targets;
  const stuck = cluster.teardown.stuck();
  const refusals = [
    ...refusedDefinitions(scenario, cluster.server.writes),
    ...refusedXrs.map(({ refusal }) => refusal),
    ...timeline.refusals,
  ];
  return {
    ...(refusals.length > 0 && { refusals }),
    ...supporting.report(),
    ...(providers && { providers: providers.report }),
    ...(stuck.length > 0 && { stuck }),
    ...(limit !== undefined && { cutShort: { limit } }),
    ...(updated && { update: updated }),
    timeline: cluster.happenings,
    ...(eventTargets.length > 0 && { eventTargets }),
    pendingTimers: cluster.queue.timers(),
    assumptions: [...cluster.server.catalog.assumptions],
  };
};
