import { BUILT_INS } from "../../functions/registry.ts";
import { type Json, listAt, type Path, stringAt, valueAt } from "../../kube/json.ts";
import { type Files, InputError, type TextEdit } from "../../kube/source.ts";
import { cleanText } from "../../kube/text.ts";
import { nearest, resolved } from "../../kube/yaml/node.ts";
import { type DocumentCache, readYaml, type YamlDocument } from "../../kube/yaml/read.ts";
import type { CodeLanguage } from "../../trace/notes.ts";
import { editDocument } from "./document.ts";
import { editTo } from "./raw.ts";

/** Code that is written as a string in a Composition. */
export interface InlinedCode {
  /** The Composition, step and field. Edits of the code, or of other steps, do not change it. */
  readonly id: string;
  readonly file: string;
  readonly step: string;
  readonly language: CodeLanguage;
  readonly text: string;
  /** The line of the file on which the code starts. */
  readonly line: number;
  /** Each line of the code is one line of the file, as in a `|` block. */
  readonly lineForLine: boolean;
}

interface Found {
  readonly code: InlinedCode;
  readonly document: YamlDocument;
  readonly path: Path;
}

/** The editor asks on every keystroke, about the file that is being edited. */
let last: { readonly file: string; readonly cache: DocumentCache } | undefined;

const INLINE_FIELDS = BUILT_INS.flatMap(({ code, language }) =>
  language ? (code?.inline ?? []).map((field) => ({ field, language: language.id, notInline: code?.notInline })) : [],
);

function codeFields(step: Json): typeof INLINE_FIELDS {
  return INLINE_FIELDS.flatMap((one) => [
    one,
    ...listAt(step, "input", ...one.field).map((_, index) => ({ ...one, field: [...one.field, index] })),
  ]);
}

function foundIn(document: YamlDocument, prefix: Path): Found[] {
  const composition = valueAt(document.value, ...prefix);
  if (stringAt(composition, "kind") !== "Composition") return [];
  return listAt(composition, "spec", "pipeline").flatMap((written, index) =>
    codeFields(written).flatMap(({ field, language, notInline }): Found[] => {
      const text = stringAt(written, "input", ...field);
      if (text === undefined || notInline?.test(text)) return [];
      const path = [...prefix, "spec", "pipeline", index, "input", ...field];
      const step = stringAt(written, "step") ?? "";
      const node = resolved(nearest(document.parsed.root, path).node);
      const lineForLine = node.type === "scalar" && node.style === "literal";
      const code: InlinedCode = {
        id: [stringAt(composition, "metadata", "name"), step, field.join(".")].join("/"),
        file: document.file,
        step,
        language,
        text,
        line: document.locateInString(path, 1).line,
        lineForLine,
      };
      return [{ code, document, path }];
    }),
  );
}

function findAll(file: string, text: string): Found[] {
  if (last?.file !== file) last = { file, cache: new Map() };
  const counts = new Map<string, number>();
  return readYaml(file, text, last.cache)
    .flatMap((document) =>
      [[], ...listAt(document.value, "items").map((_, i) => ["items", i])].flatMap((prefix) =>
        foundIn(document, prefix),
      ),
    )
    .map((found) => {
      const count = (counts.get(found.code.id) ?? 0) + 1;
      counts.set(found.code.id, count);
      return count === 1 ? found : { ...found, code: { ...found.code, id: `${found.code.id}#${count}` } };
    });
}

/** The code inlined in a file's Compositions. There is none while the file does not parse. */
export function inlinedCode(file: string, text: string): InlinedCode[] {
  if (!text.includes("pipeline") || !INLINE_FIELDS.some(({ field }) => text.includes(String(field[0])))) return [];
  try {
    return findAll(file, text).map(({ code }) => code);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Writes edited code back into its Composition, and touches nothing else. */
export function writeInlined(files: Files, { file, id }: Pick<InlinedCode, "file" | "id">, text: string): TextEdit[] {
  const raw = files.get(file) ?? "";
  const found = findAll(file, raw).find(({ code }) => code.id === id);
  if (!found) throw new InputError("this code is no longer in the Composition", { file, line: 1 });
  const value = text.replaceAll("\r\n", "\n");
  return editTo(file, raw, editDocument(cleanText(raw), found.document, { type: "set", path: found.path, value }));
}
