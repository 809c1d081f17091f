import type { TxtarSection } from "../../scenario/txtar.ts";
import { Failure, failOn } from "./failure.ts";
import type { HclBinary, ParsedFile } from "./language/binary.ts";
import type { Body } from "./language/messages.ts";

export interface Module {
  readonly files: readonly ParsedFile[];
  /** The blocks of all files, which share one scope. */
  readonly top: Body;
}

/** HCL's parser remembers files by name, so a second section of the same name stands for the first again. */
export function firstOfEachName(sections: readonly TxtarSection[]): Map<string, TxtarSection> {
  return new Map(sections.toReversed().map((section) => [section.name, section]));
}

export function parseModule(binary: HclBinary, sections: readonly TxtarSection[]): Module {
  const first = firstOfEachName(sections);
  const files = sections.map(({ name }) => {
    const file = binary.parse("file", name, first.get(name)?.text ?? "");
    if (file.syntaxErrors) throw new Failure(file.syntaxErrors, "syntax");
    return file;
  });
  failOn(files.flatMap((file) => file.violations ?? []));
  return { files, top: { attributes: [], blocks: files.flatMap((file) => file.blocks) } };
}
