import { printYaml } from "../../kube/print-yaml.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { readYaml } from "../../kube/yaml/read.ts";
import { objectsIn } from "../objects.ts";

/** An object with its own text, comments and all; an item of a List is printed afresh. */
export interface Written {
  readonly document: SourceDocument;
  readonly text: string;
}

export function writtenIn(file: string, text: string): Written[] {
  return readYaml(file, text).flatMap((whole) =>
    objectsIn(file, whole.value, whole).map((document) => ({
      document,
      text: document.object === whole.value ? whole.parsed.text.replace(/\n?$/, "\n") : printYaml(document.object),
    })),
  );
}
