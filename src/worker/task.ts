import type { CaseFile, CaseMode, CaseResult } from "../functions/cuefn/cases/run-case.ts";
import type { Files } from "../kube/source.ts";
import type { Host } from "../run/host.ts";
import { type Rendered, type RenderOptions, render } from "../run/render.ts";

/** Work other than a trace that runs users' code, and so needs a supervisor. */
export type Task =
  | { readonly type: "render"; readonly options: RenderOptions }
  | { readonly type: "cuefn-case"; readonly file: CaseFile; readonly mode: CaseMode };

export type TaskResult =
  | { readonly type: "render"; readonly rendered: Rendered }
  | { readonly type: "cuefn-case"; readonly result: CaseResult };

export async function perform(task: Task, files: Files, host: Host): Promise<TaskResult> {
  if (task.type === "render") return { type: "render", rendered: await render(files, host, task.options) };
  const { runCase } = await import("../functions/cuefn/cases/run-case.ts");
  host.onCall?.(task.file.name);
  return { type: "cuefn-case", result: await runCase(files, task.file, host.languages, task.mode) };
}
