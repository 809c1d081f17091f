import { identityOf } from "../../kube/identity.ts";
import { own } from "../../kube/json.ts";
import { desiredAfter, type Evidence, earlierThan, lastStep, writerOf } from "../evidence.ts";
import { type Occurrence, once } from "../occurrence.ts";

/** The part of `stuck` that is about an entry of the XR's resourceRefs which Crossplane wrote and cannot read back. */
export function* unreadableReferences({ reconciles }: Evidence): Generator<Occurrence> {
  for (const run of reconciles.filter(({ standing }) => standing)) {
    const { error, denied } = run.reconcile;
    if (denied?.length || !error?.includes("cannot get composed resource: ")) continue;
    const last = [...earlierThan(run)].map(lastStep).find((each) => each !== undefined);
    const [, name = ""] = /cannot apply composed resource "([^"]+)"/.exec(last?.run.reconcile.error ?? "") ?? [];
    const desired = last && own(desiredAfter(last), name)?.resource;
    if (!last || !desired) continue;
    const [fault, cure] = error.includes("an empty namespace")
      ? [
          `is a ${identityOf(desired).kind} without a namespace, which a cluster-scoped XR does not supply`,
          "Set metadata.namespace",
        ]
      : ["could not be applied", "Correct it"];
    const { range, cell } = writerOf(last.run, name);
    yield once({
      severity: "error",
      message: `"${name}" ${fault}. Crossplane had already listed it in the resourceRefs of ${run.lane}, and now fails to read it before any step is called. ${cure}; on a live XR, also remove that entry.`,
      range,
      cell,
    });
  }
}
