import { filesToTxtar } from "../../scenario/txtar.ts";
import { resultOf } from "../session/engines.ts";
import { useExamples } from "../session/examples.ts";
import type { Shareable } from "./shareable.ts";

export interface Download {
  readonly label: string;
  readonly description: string;
  readonly fileName: string;
  /** Throws an error whose message the user can read. */
  content(shareable: Shareable): Promise<string | Uint8Array>;
}

export const DOWNLOADS: readonly Download[] = [
  {
    label: "Download txtar",
    description: "The files in one text archive, for Import or the fixpoint command",
    fileName: "scenario.txtar",
    content: async ({ download }) => filesToTxtar(download.files),
  },
  {
    label: "Download ZIP",
    description: "The files, with the crossplane render command that runs them",
    fileName: "scenario.zip",
    content: async ({ download }) =>
      (await import("../../scenario/sharing/export.ts")).exportZip(download.files, useExamples.getState().open?.id),
  },
  {
    label: "Save as test",
    description: "This example and its rendered output, for fixpoint test",
    fileName: "scenario-test.zip",
    async content({ download, shared }) {
      const { files } = download.exampleCount > 1 ? shared : download;
      const options = { results: true, context: true, fullXr: false };
      const { rendered } = await resultOf({ type: "render", options }, files);
      if ("failure" in rendered)
        throw new Error(`These files do not render, so there is no output to keep: ${rendered.failure}`);
      return (await import("../../scenario/sharing/export.ts")).testZip(files, rendered.output);
    },
  },
  {
    label: "Download trace",
    description: "Every request and response as JSON",
    fileName: "trace.json",
    async content(shareable) {
      const run = await shareable.run;
      if ("problem" in run) throw new Error(`These files do not run, so there is no trace: ${run.problem}`);
      return JSON.stringify(run.trace);
    },
  },
];

export async function download({ content, fileName }: Download, shareable: Shareable): Promise<void> {
  const made = await content(shareable);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([typeof made === "string" ? made : new Uint8Array(made)]));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
