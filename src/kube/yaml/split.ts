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
const ONLY_DIRECTIVES = /^(?:[ \t]*(?:#.*)?\n)*%.*\n(?:(?:%.*|[ \t]*(?:#.*)?)\n)*$/;
const JSON_TOKEN = /"(?:[^"\\\n]|\\.)*"|[{}]/g;

/** Where each object after the first starts, in JSON objects that follow one another as `jq` prints them. */
function jsonStreamCuts(text: string): number[] {
  if (!/^\s*\{\s*"/.test(text) || !/\}\s*\{/.test(text)) return [];
  const cuts: number[] = [];
  let [depth, closed] = [0, -1];
  for (const { 0: token, index } of text.matchAll(JSON_TOKEN)) {
    if (depth === 0 && closed !== -1) {
      if (token !== "{" || text.slice(closed, index).trim() !== "") return [];
      cuts.push(index);
    }
    if (token === "{") depth++;
    if (token === "}" && --depth === 0) closed = index + 1;
  }
  return cuts;
}

/** Cuts clean text into documents without parsing them, so that each can be parsed, and cached, on its own. */
export function splitDocuments(text: string): Chunk[] {
  const chunks: Chunk[] = [];
  let [counted, line] = [0, 1];
  const add = (start: number, end: number): void => {
    const part = text.slice(start, end);
    if (part.includes("%") && ONLY_DIRECTIVES.test(part)) return;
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
