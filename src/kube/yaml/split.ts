import { countLines } from "../text.ts";

/** The text of one document of a file. */
export interface Chunk {
  readonly text: string;
  readonly offset: number;
  readonly line: number;
  readonly column: number;
}

const MARKER = /\n(?:---|\.\.\.)(?=[ \t\n#]|$)/g;
const REST_OF_LINE = /[ \t]*(?:#.*)?(?:\n|$)/y;

function isOnlyDirectives(text: string): boolean {
  return text.includes("%") && /^%/m.test(text) && !/^(?!%)[ \t]*[^\s#]/m.test(text);
}

/** Where each object after the first starts, in JSON objects that follow one another as `jq` prints them. */
function jsonStreamCuts(text: string): number[] {
  if (!/^\s*\{\s*"/.test(text) || !/\}\s*\{/.test(text)) return [];
  const cuts: number[] = [];
  let [depth, closed, inString] = [0, false, false];
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (depth === 0 && closed && character.trim() !== "") {
      if (character !== "{") return [];
      cuts.push(at);
    }
    if (character === '"') inString = !inString;
    else if (inString) at += Number(character === "\\");
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) closed = true;
  }
  return cuts;
}

/** Cuts clean text into documents without parsing them, so that each can be parsed, and cached, on its own. */
export function splitDocuments(text: string): Chunk[] {
  const chunks: Chunk[] = [];
  let [counted, line] = [0, 1];
  const add = (start: number, end: number): void => {
    const part = text.slice(start, end);
    if (part === "" || isOnlyDirectives(part)) return;
    line += countLines(text.slice(counted, start));
    const previous = chunks.at(-1);
    const sameLine = previous?.line === line ? previous.column + start - previous.offset : undefined;
    const column = sameLine ?? (start === 0 ? 1 : start - text.lastIndexOf("\n", start - 1));
    counted = start;
    chunks.push({ text: part, offset: start, line, column });
  };
  let start = 0;
  // With a line end in front, the index of a match is that of its marker in the text itself.
  for (const { index } of `\n${text}`.matchAll(MARKER)) {
    add(start, index);
    REST_OF_LINE.lastIndex = index + 3;
    start = REST_OF_LINE.test(text) ? REST_OF_LINE.lastIndex : index + 3;
  }
  for (const cut of start === 0 ? jsonStreamCuts(text) : []) {
    add(start, cut);
    start = cut;
  }
  add(start, text.length);
  return chunks;
}
