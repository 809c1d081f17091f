import type { FunctionDescriptor } from "../functions/descriptor.ts";
import { builtInNamed } from "../functions/registry.ts";
import { identityOf, type Kind, qualifiedName } from "../kube/identity.ts";
import { type JsonObject, own } from "../kube/json.ts";
import { memo } from "../kube/memo.ts";
import { groupKind } from "../kube/metadata.ts";
import type { Files, SourceDocument, SourceRange } from "../kube/source.ts";
import type { ResourceJson } from "../protocol/messages.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { findStep, type StepSource, stepsOf } from "../scenario/steps.ts";
import type { Cell } from "../trace/finding.ts";
import { givesUp } from "../trace/operations.ts";
import { lastReconciles } from "../trace/summarize.ts";
import type { Pass, Reconcile, Step, Trace } from "../trace/trace.ts";

/** What the run knows about the parts that findings may not import. */
export interface Facts {
  /** As the user has them, byte order marks and all, since fixes are offsets into them. */
  readonly files: Files;
  readonly scenario: Scenario;
  readonly trace: Trace;
  /** Whether this version of Crossplane has required resources, and sorts what it fetches. */
  readonly servesRequiredResources: boolean;
  readonly tracksDependencies: boolean;
  /** The release of a built-in function that is modelled, and the one that a step's Function pins. */
  releasesOf(
    step: Step,
  ): { readonly modelled: string; readonly pinned: string; readonly range: SourceRange } | undefined;
  /** The step's Function, if it is of another package than the built-in function that its input made stand in for it. */
  forkOf(step: Step): { readonly name: string; readonly range: SourceRange } | undefined;
  /** From the scenario's OpenAPI documents. */
  openApiSchema(kind: Kind): JsonObject | undefined;
}

export interface Evidence extends Facts {
  readonly reconciles: readonly ReconcileRun[];
  /** Every step that was called, in order. */
  readonly steps: readonly StepRun[];
  readonly sources: readonly StepSource[];
}

export interface ReconcileRun {
  readonly reconcile: Reconcile;
  readonly index: number;
  /** Names the XR, among XRs of all kinds. */
  readonly lane: string;
  /** It is its XR's last, or an Operation's last attempt, so whatever is wrong in it stays wrong. */
  readonly standing: boolean;
  readonly steps: readonly StepRun[];
  /** The same XR's reconcile before this one. */
  readonly previous: ReconcileRun | undefined;
}

export interface StepRun {
  readonly run: ReconcileRun;
  readonly step: Step;
  /** The last pass: the one that counts, or the one that failed. */
  readonly final: Pass;
  readonly source: StepSource | undefined;
}

export function gather(facts: Facts): Evidence {
  const sources = stepsOf(facts.scenario);
  const attempts = facts.trace.reconciles.filter((reconcile) => !givesUp(reconcile));
  const last = new Set([...lastReconciles(facts.trace), ...lastReconciles({ ...facts.trace, reconciles: attempts })]);
  const latest = new Map<string, ReconcileRun>();
  // Of kinds that share a name, all but the first are told apart by their group.
  const kinds = new Map(facts.trace.reconciles.toReversed().map(({ xrKind }) => [xrKind.kind, groupKind(xrKind)]));
  const reconciles = facts.trace.reconciles.map((reconcile, index) => {
    const steps: StepRun[] = [];
    const { xrKind, xr } = reconcile;
    const lane = `${kinds.get(xrKind.kind) === groupKind(xrKind) ? xrKind.kind : groupKind(xrKind)} ${xr}`;
    const run = {
      reconcile,
      index,
      lane,
      previous: latest.get(lane),
      standing: last.has(reconcile),
      steps,
    };
    if (!reconcile.unheard) latest.set(lane, run);
    for (const step of reconcile.steps) {
      const final = step.passes.at(-1);
      if (final)
        steps.push({
          run,
          step,
          final,
          source: findStep(sources, reconcile.composition, step.name, final.request.input),
        });
    }
    return run;
  });
  return { ...facts, reconciles, steps: reconciles.flatMap(({ steps }) => steps), sources };
}

/** A step's last pass, or a row of it. */
export function cellOf({ run, step }: StepRun, row?: Cell["row"], key?: string): Cell {
  return { reconcile: run.index, step: step.name, pass: step.passes.length - 1, row, key };
}

/** What is known of the step's function, if that is built in. */
export function functionOf({ step }: StepRun): FunctionDescriptor | undefined {
  return builtInNamed(step.builtIn);
}

export function stepRange({ source }: StepRun): SourceRange | undefined {
  return source?.locate(["step"]);
}

export function desiredBefore({ final }: StepRun): Readonly<Record<string, ResourceJson>> {
  return final.request.desired?.resources ?? {};
}

export function desiredAfter({ final }: StepRun): Readonly<Record<string, ResourceJson>> {
  return final.response?.desired?.resources ?? {};
}

export function observedIn({ final }: StepRun): Readonly<Record<string, ResourceJson>> {
  return final.request.observed?.resources ?? {};
}

/** The last step, if every step ran and settled, so that its desired state is the pipeline's. */
export function lastStep({ reconcile, steps }: ReconcileRun): StepRun | undefined {
  const complete = !reconcile.notRun?.length && reconcile.steps.every(({ outcome }) => outcome === "stable");
  return complete ? steps.at(-1) : undefined;
}

/** Where each resource that a step wrote is defined. */
export const definedBy = memo(
  ({ final }: StepRun) => new Map(final.notes?.resources?.map(({ name, range }) => [name, range])),
);

/** The reconciles of the same XR before this one, latest first. */
export function* earlierThan(run: ReconcileRun): Generator<ReconcileRun> {
  for (let each = run.previous; each; each = each.previous) yield each;
}

/** The XR as a file has it. One that another XR composes is in none. */
export function writtenXr(
  { scenario }: Facts,
  { reconcile: { xr, xrKind } }: ReconcileRun,
): SourceDocument | undefined {
  const ofKind = scenario.xrs.filter(({ object }) => groupKind(identityOf(object)) === groupKind(xrKind));
  const named = ofKind.filter(({ object }) => `/${xr}`.endsWith(`/${identityOf(object).name}`));
  return named.find(({ object }) => qualifiedName(identityOf(object)) === xr) ?? named[0];
}

/** The step that wrote a desired resource, and where. */
export function writerOf(
  { steps }: Pick<ReconcileRun, "steps">,
  name: string,
): { cell?: Cell; range?: SourceRange; step?: StepRun } {
  const step =
    steps.findLast((each) => definedBy(each).has(name)) ?? steps.find((each) => own(desiredAfter(each), name));
  return step ? { step, cell: cellOf(step, "desired", name), range: definedBy(step).get(name) ?? stepRange(step) } : {};
}
