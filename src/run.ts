import { gather } from "./explain/evidence.ts";
import { explain, explainFurther } from "./explain/explain.ts";
import type { Files } from "./kube/source.ts";
import { declaredXrds } from "./run/declared-xrds.ts";
import { factsOf } from "./run/facts.ts";
import type { Host } from "./run/host.ts";
import { play } from "./run/play.ts";
import { probeFor } from "./run/probe.ts";
import { ScenarioError } from "./run/problem.ts";
import type { Run } from "./run/state.ts";
import { loadScenario } from "./scenario/load.ts";
import { outlineOf } from "./scenario/outline.ts";
import type { Overrides } from "./scenario/scenario.ts";
import type { Reconcile, Trace } from "./trace/trace.ts";

/**
 * Runs a scenario. Throws a `ScenarioError` or an `InputError` when it cannot be run. `onProgress` hears of the run as
 * it goes, so that its first reconcile can be on screen before its last has run.
 */
export async function run(
  files: Files,
  host: Host,
  overrides?: Overrides,
  onProgress?: (run: Run) => void,
): Promise<Trace> {
  const log = files.size === 1 ? files.get("inspector.jsonl") : undefined;
  if (log !== undefined) return showInspectorLog(log, files, onProgress);

  const loaded = loadScenario(files, overrides);
  if ("problem" in loaded) throw new ScenarioError(loaded.problem);
  const { settings } = loaded.scenario;
  const outline = outlineOf(loaded.scenario);
  const empty = { version: 1, crossplane: settings.crossplane, world: settings.world, findings: [] } as const;
  const report = (trace: Trace): void => onProgress?.({ state: "running", trace, outline });
  let soFar: Trace & { reconciles: Reconcile[] } = { ...empty, reconciles: [] };
  report(soFar);

  const played = await play(loaded.scenario, host, {
    onRestart() {
      soFar = { ...empty, reconciles: [] };
    },
    onFirstPipeline: (firstSteps) => onProgress?.({ state: "running", trace: soFar, outline, firstSteps }),
    onReconcile(reconcile) {
      soFar.reconciles.push(reconcile);
      report(soFar);
    },
    onChecking(reconciles) {
      report({ ...empty, reconciles, checking: true });
      soFar = { ...empty, reconciles: [] };
    },
  });
  const { scenario } = played;
  const evidence = gather(factsOf(files, played));
  const trace = { ...played.trace, findings: explain(evidence) };
  // Only an editor has a use for a declared XRD in the render world.
  const declared = onProgress && trace.world === "render" && !trace.cutShort ? await declaredXrds(scenario, host) : [];
  const whole = outlineOf({ ...scenario, xrds: [...scenario.xrds, ...declared] });
  onProgress?.({ state: "finished", trace, outline: whole });
  if (trace.cutShort) return trace;

  const further = {
    ...trace,
    ...(await explainFurther(evidence, trace.findings, probeFor(scenario, host), !host.drawsNoGraph)),
  };
  if (further.cuefnRender || further.providers?.guards || further.findings.length > trace.findings.length)
    onProgress?.({ state: "finished", trace: further, outline: whole });
  return further;
}

/** A live cluster's passes need no running. */
async function showInspectorLog(log: string, files: Files, onProgress?: (run: Run) => void): Promise<Trace> {
  const trace = (await import("./scenario/imports/inspector-trace.ts")).inspectorTrace(log);
  const outline = { roles: [], filesRead: [...files.keys()], xrds: [] };
  onProgress?.({ state: "finished", trace, outline });
  return trace;
}
