import { TextReader, Uint8ArrayWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core.js";
import type { Files } from "../../kube/source.ts";

/** The same files always give the same bytes. */
export async function zipOf(files: Files): Promise<Uint8Array> {
  const options = { lastModDate: new Date(2024, 0, 1), extendedTimestamp: false, useWebWorkers: false };
  const zip = new ZipWriter(new Uint8ArrayWriter(), options);
  for (const [path, text] of files) await zip.add(path, new TextReader(text));
  return zip.close();
}
