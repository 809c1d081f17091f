import { existsSync } from "node:fs";
import { z } from "zod";
import { InputError } from "../../kube/source.ts";
import { collectFiles } from "../../scenario/collect.ts";
import { readText } from "../disk/read.ts";
import { placeInside, writeInto } from "../disk/write.ts";
import { folderId } from "./folder-id.ts";

const requestSchema = z.object({
  folder: z.string(),
  /** `base` is the text that the edit started from, and null for a new file. */
  files: z.array(z.object({ path: z.string(), base: z.string().nullable(), text: z.string() })),
});

export type SaveRequest = z.infer<typeof requestSchema>;

function parse(body: Buffer): SaveRequest {
  try {
    return requestSchema.parse(JSON.parse(body.toString("utf8")));
  } catch {
    throw new InputError('expected JSON of the form {"folder", "files": [{"path", "base", "text"}]}. Reload the page');
  }
}

/** Writes the page's edits, or writes nothing and says why: they must be of this folder, as it is now. */
export function save(folder: string, body: Buffer): string | undefined {
  const request = parse(body);
  if (request.folder !== folderId(folder)) return "these edits are of another folder than the one that is served now";
  const files = collectFiles(request.files.map(({ path, text }) => [path, text]));
  const outdated = request.files.filter(({ path, base, text }) => {
    const place = placeInside(folder, path);
    return ![base, text].includes(existsSync(place) ? readText(place) : null);
  });
  if (outdated.length > 0) return `${outdated.map(({ path }) => path).join(", ")} changed on disk in the meantime`;
  writeInto(folder, files);
  return undefined;
}
