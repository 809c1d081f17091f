import type { Files } from "../../kube/source.ts";
import { filesToTxtar } from "../../scenario/txtar.ts";
import { resultOf } from "../session/engines.ts";
import { useSession } from "../session/store.ts";

export interface Download {
  readonly label: string;
  readonly description: string;
  readonly fileName: string;
  /** Throws an error whose message the user can read. */
  content(files: Files): Promise<string | Uint8Array>;
}

export const DOWNLOADS: readonly Download[] = [
  {
    label: "Download txtar",
    description: "Every file in one text archive, for Import or the fixpoint command",
    fileName: "scenario.txtar",
    content: async (files) => filesToTxtar(files),
  },
  {
    label: "Download ZIP",
    description: "Every file, with the crossplane render command that runs them",
    fileName: "scenario.zip",
    content: async (files) => (await import("../../scenario/sharing/export.ts")).exportZip(files),
  },
  {
    label: "Save as test",
    description: "The files and their rendered output, for fixpoint test",
    fileName: "scenario-test.zip",
    async content(files) {
      const options = { results: true, context: true, fullXr: false };
      const { rendered } = await resultOf({ type: "render", options }, files);
      if ("failure" in rendered)
        throw new Error(`These files do not render, so there is no output to keep: ${rendered.failure}`);
      return (await import("../../scenario/sharing/export.ts")).testZip(files, rendered.output);
    },
  },
  {
    label: "Download trace",
    description: "Every request and response as JSON, with nothing redacted",
    fileName: "trace.json",
    async content() {
      const { trace } = useSession.getState();
      if (!trace) throw new Error("There is no trace until the files have run.");
      return JSON.stringify(trace);
    },
  },
];

export async function download({ content, fileName }: Download, files: Files): Promise<void> {
  const made = await content(files);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([typeof made === "string" ? made : new Uint8Array(made)]));
  link.download = fileName;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
