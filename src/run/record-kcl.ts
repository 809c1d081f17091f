import { KclRecorder } from "../functions/kcl/recorder.ts";
import { type Files, InputError } from "../kube/source.ts";
import { run } from "../run.ts";
import { KCL_RECORDING } from "../scenario/recorded.ts";
import type { Overrides } from "../scenario/scenario.ts";
import type { Host } from "./host.ts";
import { ScenarioError } from "./problem.ts";

/** The file that lets a reader with no KCL engine see this run, as far as it gets. There is none if no KCL ran. */
export async function recordKcl(files: Files, host: Host, overrides?: Overrides): Promise<Files> {
  const kclRecorder = new KclRecorder();
  await run(files, { ...host, kclRecorder }, overrides).catch((error: unknown) => {
    if (!(error instanceof InputError || error instanceof ScenarioError)) throw error;
  });
  const text = kclRecorder.text();
  return new Map(text === undefined ? [] : [[KCL_RECORDING, text]]);
}
