import { type Condition, EPOCH } from "../../kube/conditions.ts";
import { quote } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import { stringAt, valueAt } from "../../kube/json.ts";
import { isTerminating } from "../../kube/metadata.ts";
import { attempt, Failure } from "../failure.ts";
import { SYNCED } from "../readiness.ts";
import { isPaused, PAUSED, type Requeue, type Subject } from "../subject.ts";
import { keepHistory, makeRoom, newOperation, operationsOf } from "./history.ts";
import { parseSchedule } from "./schedule.ts";

const ACTIVE: Condition = { type: "Scheduling", status: "True", reason: "ScheduleActive" };

async function schedule(cron: Subject): Promise<Requeue> {
  const { client } = cron.environment;
  const operations = await operationsOf(client, cron.object);
  keepHistory(cron, operations);

  const text = stringAt(cron.object, "spec", "schedule") ?? "";
  const nextAfter = await attempt(() => parseSchedule(text));
  if (nextAfter instanceof Failure) {
    const failure = nextAfter.within(`cannot parse cron schedule ${quote(text)}: cannot parse cron schedule`);
    cron.mark({ ...ACTIVE, status: "False", reason: "ScheduleInvalid", message: failure.message });
    await cron.fail("InvalidSchedule", failure);
    return undefined;
  }
  cron.mark(ACTIVE);

  const now = EPOCH / 1000 + cron.environment.now();
  const last =
    stringAt(cron.object, "status", "lastScheduleTime") ?? stringAt(cron.object, "metadata", "creationTimestamp");
  const due = nextAfter(Date.parse(last ?? "") / 1000);
  if (due > now) return due - now;

  const wait = nextAfter(now) > now ? nextAfter(now) - now : undefined;
  const deadline = valueAt(cron.object, "spec", "startingDeadlineSeconds");
  if (typeof deadline === "number" && due + deadline < now) return wait;
  if (!makeRoom(client, cron.object, operations)) return wait;

  const name = `${identityOf(cron.object).name}-${due}`;
  const refusal = await attempt(() => {
    if (operations.some((each) => identityOf(each).name === name))
      throw new Failure(`operations.ops.crossplane.io ${quote(name)} already exists`);
    client.update(newOperation(cron.object, name));
  });
  if (refusal) return cron.fail("CreateOperation", refusal.within(`cannot create scheduled Operation ${quote(name)}`));
  cron.mark(SYNCED);
  return wait;
}

/** One reconcile of a CronOperation: creates the Operation that is due, and says when the next one is. */
export async function reconcileCronOperation(cron: Subject): Promise<Requeue> {
  if (isTerminating(cron.object)) return undefined;
  const paused = isPaused(cron.object);
  if (paused) cron.mark({ ...ACTIVE, status: "False", reason: "SchedulePaused" }, PAUSED);
  const requeue = paused ? undefined : await schedule(cron);
  cron.saveStatus();
  return requeue;
}
