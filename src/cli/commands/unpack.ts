import { pinSettings } from "../../scenario/edits/settings.ts";
import { stripRuntimeAnnotations } from "../../scenario/sharing/runtime-annotations.ts";
import { unreadFault } from "../../scenario/unread.ts";
import { writeIntoEmpty } from "../disk/write.ts";
import { readSource } from "../source.ts";
import { tell } from "../terminal/output.ts";

export async function unpack(source: string, folder: string): Promise<void> {
  const { files, pinned } = await readSource(source);
  const [unread] = [...files].flatMap(([path, text]) => unreadFault(path, text) ?? []);
  if (unread) throw unread;
  const { world, crossplane } = pinned;
  const result = stripRuntimeAnnotations(world && crossplane ? pinSettings(files, { world, crossplane }) : files);
  writeIntoEmpty(folder, result.files);
  for (const { file, line, what } of result.stripped)
    tell(`removed ${what}, so that these files choose no address or container`, { file, line });
  tell(`wrote ${result.files.size} file${result.files.size === 1 ? "" : "s"} to ${folder}`);
}
