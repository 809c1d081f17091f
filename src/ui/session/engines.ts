import type { Files } from "../../kube/source.ts";
import type { Overrides, Problem } from "../../scenario/scenario.ts";
import type { Trace } from "../../trace/trace.ts";
import { browserPlatform, createEngine } from "../../worker/client.ts";
import type { Task, TaskResult } from "../../worker/task.ts";
import { place } from "../wording.ts";
import { kclWithheld } from "./kcl.ts";
import { useSession } from "./store.ts";

const platform = browserPlatform((download) => useSession.setState({ download }));

/** Runs the open example, and nothing else, so that a keystroke never waits. */
export const foreground = createEngine(platform, kclWithheld);

/** Runs everything that is off screen, in a worker of its own. */
export const background = createEngine(platform, kclWithheld);

function failure({ range, message }: Problem): Error {
  return new Error(range ? `${place(range)}: ${message}` : message);
}

/** Runs files to their end, off screen. Rejects with a message that the user can read. */
export async function traceOf(files: Files, overrides: Overrides, signal?: AbortSignal): Promise<Trace> {
  const run = await background.run(files, overrides, signal);
  if ("trace" in run) return run.trace;
  throw failure(run.state === "problem" ? run.problem : { message: "The run gave no trace." });
}

/** Performs a task off screen. Rejects with a message that the user can read. */
export async function resultOf<T extends Task>(
  task: T,
  files: Files,
  signal?: AbortSignal,
): Promise<Extract<TaskResult, Pick<T, "type">>> {
  const performed = await background.perform(task, files, signal);
  if ("result" in performed) return performed.result;
  throw failure(performed.problem);
}
