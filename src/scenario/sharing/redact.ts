import { decodeBase64, encodeBase64 } from "../../kube/base64.ts";
import type { Files } from "../../kube/source.ts";
import { applyEdits, cleanText, lineStarts, positionOf } from "../../kube/text.ts";
import { YamlFault } from "../../kube/yaml/node.ts";
import { splitDocuments } from "../../kube/yaml/split.ts";
import { parseTree } from "../../kube/yaml/tree.ts";
import { rawEdits } from "../edits/raw.ts";
import type { Removed } from "./removed.ts";
import { type Secret, secretsInLines } from "./secret-lines.ts";
import { type Hints, secretsInTree } from "./secrets.ts";

const PLACEHOLDER = "REDACTED";
const ENCODED_PLACEHOLDER = encodeBase64(PLACEHOLDER);
/** A shorter value is too likely to turn up by chance. */
const SHORTEST_COPY = 6;

function holdsMessages(path: string): boolean {
  return /^recorded\/|\.jsonl$/.test(path);
}

function piecesOf(path: string, text: string): { text: string; offset: number }[] {
  if (!path.endsWith(".jsonl")) return splitDocuments(text);
  return [...text.matchAll(/\{.*/g)].map((match) => ({ text: match[0], offset: match.index }));
}

function secretsInPiece(text: string, hints: Hints): Secret[] {
  if (!hints.credentials && !/Secret|connectionDetails|credentialData/.test(text)) return [];
  try {
    return secretsInTree(text, parseTree(text).root, hints);
  } catch (error) {
    if (!(error instanceof YamlFault)) throw error;
    return secretsInLines(text, { start: 0, end: text.length });
  }
}

function secretsInFile(path: string, text: string): Secret[] {
  if (/\.(?:cue|hcl)$/.test(path)) return [];
  const hints = { messages: holdsMessages(path), credentials: /(?:^|\/)credentials\.(?:ya?ml|json)$/.test(path) };
  return piecesOf(path, text).flatMap(({ text: piece, offset }) =>
    secretsInPiece(piece, hints).map((secret) => ({
      ...secret,
      start: secret.start + offset,
      end: secret.end + offset,
    })),
  );
}

/** Each value as plain text and in base64, spelled as it would be inside a JSON string. */
function spellingsOf({ value, base64, what }: Secret): [string, Pick<Secret, "what" | "base64">][] {
  const bytes = base64 ? decodeBase64(value).bytes : undefined;
  const plain = bytes ? new TextDecoder().decode(bytes) : value;
  if (plain.length < SHORTEST_COPY || plain === PLACEHOLDER) return [];
  return [
    [JSON.stringify(plain).slice(1, -1), { what: `a copy of ${what}`, base64: false }],
    [bytes ? value : encodeBase64(plain), { what: `a copy of ${what}`, base64: true }],
  ];
}

/** A function may copy a secret anywhere into its response, such as into a URL. */
function copiesIn(text: string, spellings: ReadonlyMap<string, Pick<Secret, "what" | "base64">>): Secret[] {
  const strings = [...text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"(\s*:)?/g)].filter((match) => match[1] === undefined);
  const starts = strings.map(({ index }) => index);
  const copies: Secret[] = [];
  for (const [value, source] of spellings) {
    for (let start = text.indexOf(value); start !== -1; start = text.indexOf(value, start + value.length)) {
      const end = start + value.length;
      const around = strings[positionOf(starts, start).line - 1];
      const isInString = around && start > around.index && end < around.index + around[0].length;
      const isPartOfWord =
        /(?<!\\)[a-z0-9]$/i.test(text.slice(Math.max(0, start - 2), start)) || /[a-z0-9]/i.test(text.charAt(end));
      if (isInString && !isPartOfWord) copies.push({ start, end, value, quoted: false, ...source });
    }
  }
  return copies;
}

function replacement({ base64, quoted }: Secret): string {
  const text = base64 ? ENCODED_PLACEHOLDER : PLACEHOLDER;
  return quoted ? `"${text}"` : text;
}

/** In order, without those that are inside another, or that were replaced before. */
function toReplace(secrets: readonly Secret[]): Secret[] {
  let done = 0;
  return secrets
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start, end, value }) => {
      if (start < done) return false;
      done = end;
      return ![PLACEHOLDER, ENCODED_PLACEHOLDER].includes(value.replaceAll('"', ""));
    });
}

/** Replaces secret values with a placeholder, keeps all other text, and says which they were. */
export function redactSecrets(files: Files): { files: Files; redacted: Removed[] } {
  const found = [...files].map(([file, raw]) => {
    const text = cleanText(raw);
    return { file, raw, text, secrets: secretsInFile(file, text) };
  });
  const spellings = new Map(found.flatMap(({ secrets }) => secrets.flatMap(spellingsOf)));
  const redacted: Removed[] = [];
  const result = new Map(files);
  for (const { file, raw, text, secrets } of found) {
    const replaced = toReplace([...secrets, ...(holdsMessages(file) ? copiesIn(text, spellings) : [])]);
    if (replaced.length === 0) continue;
    const starts = lineStarts(text);
    for (const { start, what } of replaced) redacted.push({ file, line: positionOf(starts, start).line, what });
    const splices = replaced.map((secret) => ({ start: secret.start, end: secret.end, text: replacement(secret) }));
    result.set(file, applyEdits(raw, rawEdits(file, raw, splices)));
  }
  return { files: result, redacted };
}
