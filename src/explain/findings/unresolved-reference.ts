import { displayName, identityOf } from "../../kube/identity.ts";
import { objectKey } from "../../trace/graph/nodes.ts";
import { placeOf } from "../../trace/graph/place.ts";
import type { UnresolvedReference } from "../../trace/providers.ts";
import { type Evidence, type ReconcileRun, writerOf } from "../evidence.ts";
import { lasting, type Occurrence } from "../occurrence.ts";
import { agree, quoted } from "../wording.ts";

interface Waiter {
  readonly run: ReconcileRun;
  readonly name: string;
  readonly reference: UnresolvedReference;
}

/** Whether following what each resource waits for leads back to this one. */
function isInCycle(start: UnresolvedReference, byObject: ReadonlyMap<string, UnresolvedReference>): boolean {
  let next: UnresolvedReference | undefined = start;
  for (let steps = 0; next?.found && steps < byObject.size; steps++) {
    if (objectKey(next.found) === objectKey(start.object)) return true;
    next = byObject.get(objectKey(next.found));
  }
  return false;
}

function causeOf({ wanted, found }: UnresolvedReference, inCycle: boolean): string {
  if (!found)
    return `finds no such resource ${wanted}. Correct it, or add that resource to required-resources.yaml if it exists already`;
  return `finds ${displayName(found)}, which ${inCycle ? "in turn waits for it, so neither is ever created" : "is not Ready"}`;
}

/** Of a chain of resources that wait for one another, only the first link is the cause. */
export function* unresolvedReference({ trace, reconciles, files }: Evidence): Generator<Occurrence> {
  const unresolved = trace.providers?.unresolved ?? [];
  if (unresolved.length === 0) return;
  const byObject = new Map(unresolved.map((each) => [objectKey(each.object), each]));
  const owners = new Map(
    reconciles
      .filter(({ standing }) => standing)
      .flatMap((run) =>
        Object.entries(run.reconcile.composed).map(
          ([name, object]) => [objectKey(identityOf(object)), { run, name }] as const,
        ),
      ),
  );
  const alike = new Map<string, Waiter[]>();
  for (const reference of unresolved) {
    const owner = owners.get(objectKey(reference.object));
    const key = `${owner?.run.lane} ${reference.path.join(".")} ${reference.wanted}`;
    if (owner)
      alike
        .set(key, alike.get(key) ?? [])
        .get(key)
        ?.push({ ...owner, reference });
  }
  for (const [key, waiters] of alike) {
    const [first] = waiters;
    if (first === undefined) continue;
    const { found, path } = first.reference;
    const inCycle = isInCycle(first.reference, byObject);
    if (found && byObject.has(objectKey(found)) && !inCycle) continue;
    yield lasting(key, () => {
      const { range, cell } = writerOf(first.run, first.name);
      const names = waiters.map(({ name }) => name);
      const field = path.findLast((each) => typeof each === "string");
      return {
        severity: found && !inCycle ? "info" : "warning",
        message: `${quoted(names)} ${agree(names, "waits, because its", "wait, because their")} ${field} ${causeOf(first.reference, inCycle)}.`,
        range: placeOf({ range, narrowTo: path }, files),
        cell,
      };
    });
  }
}
