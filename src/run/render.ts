import type { Files, SourceRange } from "../kube/source.ts";
import { loadScenario } from "../scenario/load.ts";
import { loadRender, type RenderInputs } from "../scenario/load-render.ts";
import { renderFailure, renderOutput } from "../worlds/render/output.ts";
import type { Host } from "./host.ts";
import { play } from "./play.ts";
import { ScenarioError } from "./problem.ts";

/** The standard output of `crossplane render`, or why it fails and where in the user's files. */
export type Rendered = { readonly output: string } | { readonly failure: string; readonly range?: SourceRange };

export interface RenderOptions {
  readonly results: boolean;
  readonly context: boolean;
  readonly fullXr: boolean;
  /** The role of each file, as the command line gives it. Without this the files are a scenario. */
  readonly inputs?: Omit<RenderInputs, "files">;
}

export async function render(files: Files, host: Host, options: RenderOptions): Promise<Rendered> {
  const loaded = options.inputs ? loadRender({ files, ...options.inputs }) : loadScenario(files, { world: "render" });
  if ("problem" in loaded) throw new ScenarioError(loaded.problem);
  const { scenario, trace } = await play(loaded.scenario, host);
  const [reconcile] = trace.reconciles;
  if (!reconcile) return { failure: trace.cutShort?.limit ?? "nothing was reconciled" };
  const failure = renderFailure(reconcile);
  if (failure === undefined) return { output: renderOutput(scenario, reconcile, options) };
  return { failure, range: reconcile.steps.at(-1)?.passes.at(-1)?.notes?.errors?.[0]?.range };
}
