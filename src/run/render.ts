import { functionRefOf } from "../functions/recognition.ts";
import type { Files, SourceRange } from "../kube/source.ts";
import { loadScenario } from "../scenario/load.ts";
import { loadRender, type RenderInputs } from "../scenario/load-render.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { stepsOf } from "../scenario/steps.ts";
import { renderFailure, renderOutput } from "../worlds/render/output.ts";
import type { Host } from "./host.ts";
import { play } from "./play.ts";
import { ScenarioError } from "./problem.ts";

/** The standard output of `crossplane render`, or why it fails and where in the user's files. */
export type Rendered = ({ readonly output: string } | { readonly failure: string; readonly range?: SourceRange }) & {
  /** About inputs that have no effect. */
  readonly notes?: Scenario["warnings"];
};

export interface RenderOptions {
  readonly results: boolean;
  readonly context: boolean;
  readonly fullXr: boolean;
  /** The role of each file, as the command line gives it. Without this the files are a scenario. */
  readonly inputs?: Omit<RenderInputs, "files">;
  /** The functions that `--function` names. */
  readonly named?: readonly string[];
}

/** A misspelt name would leave the built-in function to answer in place of the one that was meant. */
function checkCalled(scenario: Scenario, named: readonly string[]): void {
  const called = new Set(stepsOf(scenario).map(({ step }) => functionRefOf(step)));
  const stray = named.find((name) => !called.has(name));
  if (stray === undefined) return;
  const message = `--function ${stray}: no step calls a function of that name. The steps call ${[...called].join(", ") || "none"}`;
  throw new ScenarioError({ message });
}

export async function render(files: Files, host: Host, options: RenderOptions): Promise<Rendered> {
  const loaded = options.inputs ? loadRender({ files, ...options.inputs }) : loadScenario(files, { world: "render" });
  if ("problem" in loaded) throw new ScenarioError(loaded.problem);
  checkCalled(loaded.scenario, options.named ?? []);
  const notes = options.inputs && loaded.scenario.warnings;
  const { scenario, trace } = await play(loaded.scenario, host);
  const [reconcile] = trace.reconciles;
  if (!reconcile) return { failure: trace.cutShort?.limit ?? "nothing was reconciled" };
  const failure = renderFailure(reconcile);
  if (failure === undefined) return { output: renderOutput(scenario, reconcile, options), notes };
  return { failure, range: reconcile.steps.at(-1)?.passes.at(-1)?.notes?.errors?.[0]?.range, notes };
}
