import type { Files } from "../kube/source.ts";
import type { Host } from "../run/host.ts";
import { type RenderOptions, render } from "../run/render.ts";
import type { Rendered } from "./engine.ts";

/** Work other than a trace that runs users' code, and so needs a supervisor. */
export type Task = { readonly type: "render"; readonly options: RenderOptions };

export type TaskResult = { readonly type: "render"; readonly rendered: Rendered };

export async function perform(task: Task, files: Files, host: Host): Promise<TaskResult> {
  return { type: "render", rendered: await render(files, host, task.options) };
}
