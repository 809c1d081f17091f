import { type Files, InputError, type TextEdit } from "../../kube/source.ts";
import { place } from "../wording.ts";
import { useWorkspace } from "../workspace/store.ts";
import { useView } from "./view.ts";

export function explainFailure(error: unknown): string {
  if (error instanceof InputError && error.range?.file) return `${place(error.range)}: ${error.message}`;
  return error instanceof Error ? error.message : String(error);
}

/** Does what a button asked for, or tells the user why it could not. */
export async function explainingFailure(action: () => Promise<void> | void): Promise<void> {
  useView.setState({ refusal: undefined });
  try {
    await action();
  } catch (error) {
    useView.setState({ refusal: `Nothing was changed. ${explainFailure(error)}` });
  }
}

type SettingsEdits = typeof import("../../scenario/edits/settings.ts");

/** Changes the files as one step that can be undone. The YAML library is loaded on first use. */
export function editFiles(
  label: string,
  edits: (settings: SettingsEdits, files: Files) => readonly TextEdit[],
): Promise<void> {
  return explainingFailure(async () => {
    const settings = await import("../../scenario/edits/settings.ts");
    const { files, edit } = useWorkspace.getState();
    edit(edits(settings, files), label);
  });
}
