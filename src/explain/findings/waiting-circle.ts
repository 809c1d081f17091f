import { own } from "../../kube/json.ts";
import type { Withheld } from "../../trace/notes.ts";
import { cellOf, desiredAfter, type Evidence, lastStep, observedIn, type StepRun } from "../evidence.ts";
import { type Occurrence, once } from "../occurrence.ts";

interface Waiter {
  readonly run: StepRun;
  readonly held: Withheld;
  readonly awaits: readonly string[];
}

/** The resources that it waits for, if it waits for nothing else. */
function awaitedNames({ cause, name, waitsFor, switchedOff }: Withheld): string[] {
  const names = waitsFor.map(({ resource, text }) => resource?.name ?? (cause === "sequence" ? text : undefined));
  const hasOtherWay = waitsFor.some(
    ({ reads = [] }) => cause === "guard" && reads.some(({ from }) => from !== "resource"),
  );
  // A guard on the resource itself keeps it once it exists, and is not meant to create it.
  if (switchedOff || hasOtherWay || names.includes(undefined) || (cause === "guard" && names.includes(name))) return [];
  return names.filter((each) => each !== undefined);
}

/** The part of `stuck` that is about resources which wait for one another, while every reconcile succeeds. */
export function* waitingInCircles({ reconciles }: Evidence): Generator<Occurrence> {
  for (const reconcile of reconciles.filter(({ standing }) => standing)) {
    const last = lastStep(reconcile);
    if (!last) continue;
    const waiters = new Map<string, Waiter>();
    for (const run of reconcile.steps) {
      for (const held of run.final.notes?.withheld ?? []) {
        const isAbsent = !own(observedIn(last), held.name) && !own(desiredAfter(last), held.name);
        if (held.block === "resource" && isAbsent) waiters.set(held.name, { run, held, awaits: awaitedNames(held) });
      }
    }
    const visited = new Set<string>();
    for (const start of waiters.keys()) {
      const chain: string[] = [];
      let name: string | undefined = start;
      for (; name !== undefined && !visited.has(name); name = nextOf(waiters, name)) {
        visited.add(name);
        chain.push(name);
      }
      const first = name !== undefined && chain.includes(name) ? waiters.get(name) : undefined;
      if (!first) continue;
      const [, ...others] = chain.slice(chain.indexOf(first.held.name));
      const rest =
        others.length === 0
          ? "itself"
          : [...others, first.held.name].map((each) => `"${each}"`).join(", which waits for ");
      yield once({
        severity: "warning",
        message: `"${first.held.name}" is never created: it waits for ${rest}. Create it without the value, and add that once it is there.`,
        range: first.held.waitsFor[0]?.range ?? first.held.range,
        cell: cellOf(first.run, "desired", first.held.name),
      });
    }
  }
}

/** A guard may be content with any one of the resources that it reads, so all of those must be waiting too. */
function nextOf(waiters: ReadonlyMap<string, Waiter>, name: string): string | undefined {
  const { held, awaits = [] } = waiters.get(name) ?? {};
  const waiting = awaits.filter((each) => waiters.has(each));
  return held?.cause === "guard" && waiting.length < awaits.length ? undefined : waiting[0];
}
