import { gather } from "./explain/evidence.ts";
import { explain, explainFurther } from "./explain/explain.ts";
import type { Files } from "./kube/source.ts";
import { declaredXrds } from "./run/declared-xrds.ts";
import { factsOf } from "./run/facts.ts";
import type { Host } from "./run/host.ts";
import { play } from "./run/play.ts";
import { probeFor } from "./run/probe.ts";
import { ScenarioError } from "./run/problem.ts";
import { filesRead } from "./scenario/files-read.ts";
import { loadScenario } from "./scenario/load.ts";
import type { ScenarioOutline } from "./scenario/outline.ts";
import type { Overrides } from "./scenario/scenario.ts";
import type { Reconcile, Trace } from "./trace/trace.ts";

/** Hears of a run as it goes, so that its first reconcile can be on screen before its last has run. */
export interface Observer {
  onLoaded(settings: Pick<Trace, "crossplane" | "world">, outline: ScenarioOutline): void;
  onReconcile(reconcile: Reconcile): void;
  /** The whole trace, less the findings that need a re-run. */
  onTraced(trace: Trace, outline: ScenarioOutline): void;
}

/** Runs a scenario. Throws a `ScenarioError` or an `InputError` when it cannot be run. */
export async function run(files: Files, host: Host, overrides?: Overrides, observer?: Observer): Promise<Trace> {
  const log = files.size === 1 ? files.get("inspector.jsonl") : undefined;
  if (log !== undefined) return showInspectorLog(log, files, observer);

  const loaded = loadScenario(files, overrides);
  if ("problem" in loaded) throw new ScenarioError(loaded.problem);
  const { settings, roles, xrds } = loaded.scenario;
  const outline = { roles, filesRead: filesRead(loaded.scenario), xrds: xrds.map(({ object }) => object) };
  observer?.onLoaded({ crossplane: settings.crossplane, world: settings.world }, outline);

  const played = await play(loaded.scenario, host, observer?.onReconcile);
  const { scenario } = played;
  const evidence = gather(factsOf(files, played));
  const trace = { ...played.trace, findings: explain(evidence) };
  // Only an editor has a use for a declared XRD in the render world.
  const declared = observer && trace.world === "render" && !trace.cutShort ? await declaredXrds(scenario, host) : [];
  observer?.onTraced(trace, { ...outline, xrds: [...scenario.xrds, ...declared].map(({ object }) => object) });
  return trace.cutShort
    ? trace
    : { ...trace, ...(await explainFurther(evidence, trace.findings, probeFor(scenario, host))) };
}

/** A live cluster's passes need no running. */
async function showInspectorLog(log: string, files: Files, observer?: Observer): Promise<Trace> {
  const trace = (await import("./scenario/imports/inspector-trace.ts")).inspectorTrace(log);
  const outline = { roles: [], filesRead: [...files.keys()], xrds: [] };
  observer?.onLoaded({ crossplane: trace.crossplane, world: trace.world }, outline);
  for (const reconcile of trace.reconciles) observer?.onReconcile(reconcile);
  observer?.onTraced(trace, outline);
  return trace;
}
