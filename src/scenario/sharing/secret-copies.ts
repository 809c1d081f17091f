import { decodeBase64, encodeBase64 } from "../../kube/base64.ts";
import { applyEdits } from "../../kube/text.ts";
import type { Splice } from "../edits/raw.ts";
import { PLACEHOLDER } from "./secret.ts";

/** Secret values in plain text, each with a description of where it is kept. */
export type SecretValues = ReadonlyMap<string, string>;

export interface Copy extends Splice {
  readonly what: string;
}

/** How many characters of a spelling it is looked up by. No shorter one is searched for. */
const PREFIX = 4;
/** A shorter word or number, such as `admin` or `5432`, is too likely to turn up by chance. */
const SHORTEST_WORD = 6;
/** A value this long is a copy even in the middle of a word. */
const UNMISTAKABLE = 12;

const CREDENTIAL =
  /(?:pass(?:word|wd)?|secret|token|key|credentials?)(?:[_-]?(?:id|data))?["']?[ \t]*[:=][ \t]*["']?([^\s"',;&]+)|:\/\/[^\s:/@]*:([^\s@/]+)@/gi;

/** The passwords and keys inside a URL or a configuration file. */
export function credentialsIn(text: string): string[] {
  const named = [...text.matchAll(CREDENTIAL)].map(([, assigned, inUrl]) => assigned ?? inUrl ?? "");
  return [...named, ...(text.match(/(?<=^[ \t]*)[\w+/=]{32,}$/gm) ?? [])];
}

export function fromBase64(text: string): string | undefined {
  const { bytes } = decodeBase64(text);
  return bytes && new TextDecoder().decode(bytes);
}

/** A value as it would be written in JSON (by Go too), between YAML's single quotes, and in a URL. */
function spellingsOf(value: string): string[] {
  const json = JSON.stringify(value).slice(1, -1);
  const goJson = json.replace(/[<>&]/g, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
  const inUrl = encodeURIComponent(value.replace(/\p{Cs}/gu, ""));
  return [value, json, goJson, JSON.stringify(json).slice(1, -1), value.replaceAll("'", "''"), inUrl];
}

function prefixAt(text: string, at: number): number {
  let hash = 0;
  for (let i = at; i < at + PREFIX; i++) hash = (hash * 131 + text.charCodeAt(i)) & 0x3fffffff;
  return hash;
}

function isCopy(text: string, start: number, end: number): boolean {
  const [before, found, after] = [
    text.slice(Math.max(0, start - 3), start),
    text.slice(start, end),
    text.slice(end, end + 3),
  ];
  const isName = /^[a-z_-]+$/i.test(found);
  // A key or a field of that name is code, which a value only happens to spell.
  if (isName && (/^["']?:(?:\s|["{[]|$)/.test(after) || before.endsWith("."))) return false;
  if (found.length >= UNMISTAKABLE || (found.length >= 8 && /\d/.test(found) && /\D/.test(found))) return true;
  return !/(?<!\\|%[0-9a-f]?)[a-z0-9]$/i.test(before) && !/^[a-z0-9]/i.test(after);
}

/** What keeps the text around a copy valid: a bare number stays a number, and an object's name stays in lower case. */
function placeholderAt(text: string, start: number, end: number): string {
  const found = text.slice(start, end);
  const isBare = /[:=] ?$/.test(text.slice(Math.max(0, start - 2), start)) && /^[,}\]\n]?$/.test(text.charAt(end));
  if (/^\d+$/.test(found) && isBare) return "0";
  return /^[a-z][a-z-]*$/.test(found) ? PLACEHOLDER.toLowerCase() : PLACEHOLDER;
}

/** Finds copies in time that grows with the text, however many values there are. They are in order, and apart. */
export function copyFinder(values: SecretValues): (text: string) => Copy[] {
  const spellings = new Map<string, { what: string; base64?: true }>();
  for (const [whole, what] of values) {
    for (const value of new Set([whole.trim(), ...credentialsIn(whole)])) {
      if (value.toUpperCase() === PLACEHOLDER) continue;
      const encoded = value.length >= PREFIX ? encodeBase64(value) : undefined;
      for (const spelling of encoded ? [encoded, encoded.replace(/=+$/, "")] : [])
        spellings.set(spelling, { what, base64: true });
      if (value.length < (/^(?:[a-z]*|\d*)$/i.test(value) ? SHORTEST_WORD : PREFIX)) continue;
      for (const spelling of spellingsOf(value)) spellings.set(spelling, { what });
    }
  }
  const lengths = new Map<number, Set<number>>();
  for (const spelling of [...spellings.keys()].sort((a, b) => b.length - a.length)) {
    const prefix = prefixAt(spelling, 0);
    lengths.set(prefix, (lengths.get(prefix) ?? new Set<number>()).add(spelling.length));
  }

  function spelledOut(text: string): Copy[] {
    const copies: Copy[] = [];
    for (let start = 0; start + PREFIX <= text.length; start++) {
      const candidates = lengths.get(prefixAt(text, start));
      if (!candidates) continue;
      for (const length of candidates) {
        const end = start + length;
        const known = end <= text.length ? spellings.get(text.slice(start, end)) : undefined;
        if (!known || !isCopy(text, start, end)) continue;
        const placeholder = known.base64 ? encodeBase64(PLACEHOLDER) : placeholderAt(text, start, end);
        copies.push({ start, end, what: known.what, text: placeholder });
        start = end - 1;
        break;
      }
    }
    return copies;
  }

  /** Base64 spells a value differently at each offset of a longer text, so that text is decoded and searched. */
  function encoded(text: string): Copy[] {
    return [...text.matchAll(/(?<!\\)[A-Za-z0-9+/]{8,}={0,2}/g)].flatMap(({ 0: run, index }) => {
      const plain = run.length % 4 === 0 ? fromBase64(run) : undefined;
      const inside = plain === undefined || plain.includes("\uFFFD") ? [] : copiesIn(plain);
      if (plain === undefined || !inside[0]) return [];
      return [
        { start: index, end: index + run.length, what: inside[0].what, text: encodeBase64(applyEdits(plain, inside)) },
      ];
    });
  }

  function copiesIn(text: string): Copy[] {
    return spellings.size === 0 ? [] : outermost([...spelledOut(text), ...encoded(text)]);
  }
  return copiesIn;
}

/** In order, without those that start inside another. Of two at one place, the first given stays. */
export function outermost<T extends Splice>(splices: readonly T[]): T[] {
  let done = 0;
  return splices
    .toSorted((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start, end }) => {
      if (start < done) return false;
      done = end;
      return true;
    });
}

const PIECE = 8;
const WORD = /(?<!\\)[a-z0-9]{8,}/gi;

/** The stretches of a word that mix letters and digits, as those of a generated password do, in lower case. */
function piecesOf(word: string): string[] {
  const pieces = Array.from({ length: word.length - PIECE + 1 }, (_, at) => word.slice(at, at + PIECE).toLowerCase());
  // Hexadecimal alone is more likely the hash in a resource's name.
  return pieces.filter((piece) => /\d/.test(piece) && /[g-z]/.test(piece));
}

/**
 * A function that replaces these values in any text, whether they are plain, escaped or in base64. It is for the output
 * of a run that had the real values, so it also replaces those that code or a message has cut short or put in another case.
 */
export function secretMask(values: SecretValues): (text: string) => string {
  const recased = [...values]
    .filter(([value]) => value.length >= PIECE && /\d/.test(value))
    .flatMap(([value, what]) => [value.toUpperCase(), value.toLowerCase()].map((each) => [each, what] as const));
  const copiesIn = copyFinder(new Map([...recased, ...values]));
  const spelled = [...values.keys()].flatMap((value) => [value, encodeBase64(value)]);
  const pieces = new Set(spelled.flatMap((text) => (text.match(WORD) ?? []).flatMap(piecesOf)));
  const hide = (word: string): string => (piecesOf(word).some((piece) => pieces.has(piece)) ? PLACEHOLDER : word);
  return (text) => applyEdits(text, copiesIn(text)).replace(WORD, hide);
}
