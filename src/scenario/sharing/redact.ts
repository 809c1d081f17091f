import { languageOfFile } from "../../functions/registry.ts";
import { encodeBase64 } from "../../kube/base64.ts";
import type { Files } from "../../kube/source.ts";
import { applyEdits, cleanText, lineStarts, positionOf } from "../../kube/text.ts";
import { YamlFault } from "../../kube/yaml/node.ts";
import { splitDocuments } from "../../kube/yaml/split.ts";
import { parseTree } from "../../kube/yaml/tree.ts";
import { rawEdits } from "../edits/raw.ts";
import type { Removed } from "./removed.ts";
import { PLACEHOLDER, type Secret, shifted } from "./secret.ts";
import { type Copy, copyFinder, credentialsIn, fromBase64, outermost, type SecretValues } from "./secret-copies.ts";
import { secretsInLines } from "./secret-lines.ts";
import { literalsInCode } from "./secret-literals.ts";
import { type Hints, secretsInTree } from "./secrets.ts";

const ENCODED_PLACEHOLDER = encodeBase64(PLACEHOLDER);

function piecesOf(path: string, text: string): { text: string; offset: number }[] {
  if (!path.endsWith(".jsonl")) return splitDocuments(text);
  return [...text.matchAll(/\{.*/g)].map((match) => ({ text: match[0], offset: match.index }));
}

function secretsInPiece(text: string, hints: Hints): Secret[] {
  // A provider's CRDs mention Secrets in megabytes of text, and hold none.
  const marks = /Secret(?:List)?\\*["']?[ \t]*(?:[,}#]|\\n|$)|[cC]onnectionDetails|credentialData|^users:/m;
  if (!hints.credentials && !marks.test(text)) return [];
  try {
    return secretsInTree(text, parseTree(text).root, hints);
  } catch (error) {
    if (!(error instanceof YamlFault)) throw error;
    return secretsInLines(text, { start: 0, end: text.length }, hints.credentials);
  }
}

function secretsInFile(path: string, text: string): Secret[] {
  const language = languageOfFile(path);
  if (language && language.highlighting.start !== "yaml") return text.includes("Secret") ? literalsInCode(text) : [];
  const hints = {
    messages: /(?:^|\/)recorded\/|\.jsonl$/.test(path),
    credentials: /(?:^|\/)credentials\.(?:ya?ml|json)$/.test(path),
  };
  // A template's variables reach across its documents.
  const whole = /^\{\{/m.test(text) ? secretsInLines(text, { start: 0, end: text.length }) : [];
  const inPieces = piecesOf(path, text).flatMap(({ text: piece, offset }) =>
    secretsInPiece(piece, hints).map((secret) => shifted(secret, offset)),
  );
  return [...inPieces, ...whole];
}

function isPlaceholder({ value }: Secret): boolean {
  return [PLACEHOLDER, ENCODED_PLACEHOLDER, `**${PLACEHOLDER}**`].includes(value.replaceAll('"', ""));
}

function valuesOf(secrets: readonly Secret[]): SecretValues {
  // Keys stay, so a value that is spelled like one has nothing to hide.
  const keys = new Set(secrets.map(({ what }) => what.slice(what.lastIndexOf(".") + 1)));
  const values = new Map<string, string>();
  for (const { value, base64, fragment, what } of secrets.filter((secret) => !isPlaceholder(secret))) {
    const decoded = base64 ? fromBase64(value) : undefined;
    const plain = decoded === undefined || decoded.includes("\uFFFD") ? value : decoded;
    for (const each of fragment ? credentialsIn(value) : [plain]) if (!keys.has(each)) values.set(each, what);
  }
  return values;
}

/** The secret values that the files hold. `secretMask` hides them in other text. */
export function secretValues(files: Files): SecretValues {
  return valuesOf([...files].flatMap(([path, text]) => secretsInFile(path, cleanText(text))));
}

function replacementOf({ start, end, what, base64, quoted }: Secret): Copy {
  const text = base64 ? ENCODED_PLACEHOLDER : PLACEHOLDER;
  return { start, end, what, text: quoted ? `"${text}"` : text };
}

/**
 * Replaces secret values and their copies with a placeholder, keeps all other text, and says which they were. `known`
 * are values from elsewhere, such as files that are not being passed on.
 */
export function redactSecrets(files: Files, known: SecretValues = new Map()): { files: Files; redacted: Removed[] } {
  const found = [...files].map(([file, raw]) => {
    const text = cleanText(raw);
    return { file, raw, text, secrets: secretsInFile(file, text) };
  });
  const copiesIn = copyFinder(new Map([...known, ...valuesOf(found.flatMap(({ secrets }) => secrets))]));
  const redacted: Removed[] = [];
  const result = new Map(files);
  for (const { file, raw, text, secrets } of found) {
    const splices = outermost([
      ...secrets.filter((secret) => secret.end > secret.start && !isPlaceholder(secret)).map(replacementOf),
      ...copiesIn(text).map((copy) => ({ ...copy, what: `a copy of ${copy.what}` })),
    ]);
    if (splices.length === 0) continue;
    const starts = lineStarts(text);
    for (const { start, what } of splices)
      redacted.push({ file, line: positionOf(starts, start).line, what: applyEdits(what, copiesIn(what)) });
    result.set(file, applyEdits(raw, rawEdits(file, raw, splices)));
  }
  return { files: result, redacted };
}
