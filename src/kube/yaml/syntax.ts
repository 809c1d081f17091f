import { EVENT_ID, type Event, getScalarValue, parseEvents, YAMLException } from "js-yaml";
import { LIMITS } from "../limits.ts";
import { YamlFault } from "./node.ts";

export const TOO_DEEP = `nested deeper than the limit of ${LIMITS.nestingLevels} levels`;

const NO_COLON = 'expected "key: value" on this line: a colon, or the space after it, is missing';
const NO_KEY = 'a key cannot start here: check the indentation, or quote a value that contains ": "';

/** The library's reasons that say too little, by how they start. */
const CAUSES: readonly (readonly [string, string])[] = [
  ["tab characters", "a tab is used for indentation; YAML needs spaces"],
  ["bad indentation of a mapping", NO_KEY],
  ["end of the stream or a document separator", "this line does not fit the lines above it: check its indentation"],
  ["can not read a block mapping entry", NO_COLON],
  ["expected ':' after", NO_COLON],
  ["a whitespace character is expected", NO_COLON],
  ["nesting exceeded", TOO_DEEP],
];

const MOST_REPAIRS = 50;

function eventsOf(text: string): Event[] | YAMLException {
  try {
    // The exact limit is checked on the tree.
    return parseEvents(text, { maxDepth: LIMITS.nestingLevels + 3 });
  } catch (error) {
    if (error instanceof YAMLException) return error;
    throw error;
  }
}

const FLOW_TOKEN =
  /"[^"\\]*(?:\\[\s\S][^"\\]*)*"|'[^']*(?:''[^']*)*'|#.*|[[\]{},:\s]|(?:[^[\]{},:\s]+|:(?=[^\s[\]{},])|[ \t]+(?=["']))+/y;
/** A longer string or collection is taken to be unclosed, rather than searched for its end. */
const LONGEST_REPAIR = 1_000_000;

/** The quoted string or flow collection at `start` on one line, in as many characters. Undefined if it never closes. */
function onOneLine(text: string, start: number): string | undefined {
  let [line, depth] = ["", 0];
  const rest = text.slice(start, start + LONGEST_REPAIR);
  FLOW_TOKEN.lastIndex = 0;
  for (let match = FLOW_TOKEN.exec(rest); match; match = FLOW_TOKEN.exec(rest)) {
    const [token] = match;
    if (token === "[" || token === "{") depth++;
    if (token === "]" || token === "}") depth--;
    line += token.startsWith("#") ? " ".repeat(token.length) : token.replaceAll("\n", " ");
    if (depth === 0) return /["'\]}]$/.test(token) ? line : undefined;
  }
  return undefined;
}

/** Whether a value outside any quotes or brackets starts here: the text before it is then whole. */
function startsValue(text: string, start: number): boolean {
  const events = eventsOf(`${text.slice(0, start)}x`);
  return Array.isArray(events) && events.some((event) => event.type === EVENT_ID.SCALAR && event.valueStart === start);
}

/** Where the string or collection starts that is still open at an offset. The library does not say. */
function unclosedStart(text: string, offset: number): number | undefined {
  const from = Math.max(0, offset - LONGEST_REPAIR);
  const openers = [...text.slice(from, offset).matchAll(/(?<=^|\s)["'[{]/g)].map(({ index }) => from + index);
  let tries = 0;
  return openers.findLast((start) => {
    if (tries >= MOST_REPAIRS || start + (onOneLine(text, start)?.length ?? Number.POSITIVE_INFINITY) <= offset)
      return false;
    tries++;
    return startsValue(text, start);
  });
}

function faultOf({ reason, mark }: YAMLException, text: string): YamlFault {
  const offset = mark?.position ?? 0;
  const cause = CAUSES.find(([start]) => reason.startsWith(start))?.[1] ?? reason.slice(0, 200);
  if (!reason.includes("multiline key")) return new YamlFault(cause, offset);
  // The library has read on to the next line's colon.
  const before = text.slice(0, text.lastIndexOf("\n", offset) + 1).trimEnd();
  return new YamlFault(cause, before.lastIndexOf("\n") + 1);
}

/** Kubernetes does not insist on a space between a closing quote or bracket and a comment. */
function withoutCloseComment(text: string, offset: number): string | undefined {
  if (text[offset] !== "#" || !/["'\]}]/.test(text.charAt(offset - 1))) return undefined;
  return text.slice(0, offset) + text.slice(offset).replace(/.*/, (comment) => " ".repeat(comment.length));
}

export interface Syntax {
  readonly events: readonly Event[];
  /** What the events were read from. It has the offsets of the text that was given. */
  readonly text: string;
}

/**
 * One document's syntax. Kubernetes accepts a quoted string or flow collection whose later lines are not indented, and
 * the library does not. Such a part is read with spaces for its line ends, so the caller must take scalars of several
 * lines from the original text.
 */
export function parseSyntax(original: string): Syntax {
  let [text, first]: [string, YamlFault?] = [original];
  for (let repairs = 0; ; repairs++) {
    const events = eventsOf(text);
    if (Array.isArray(events)) return { events, text };
    const offset = events.mark?.position ?? 0;
    const isOpen = /^(?:deficient|unexpected end|missed comma)/.test(events.reason);
    const start = isOpen ? unclosedStart(text, offset) : undefined;
    const line = start === undefined ? undefined : onOneLine(text, start);
    const isRepair = start !== undefined && line !== undefined && !text.startsWith(line, start);
    const repaired = isRepair
      ? text.slice(0, start) + line + text.slice(start + line.length)
      : withoutCloseComment(text, offset);
    if (start !== undefined && (isRepair || line === undefined))
      first ??= new YamlFault(`the ${text[start]} that opens here is never closed`, start);
    if (repaired === undefined || repairs === MOST_REPAIRS) throw first ?? faultOf(events, text);
    text = repaired;
  }
}

/** The text that one quoted or plain scalar spells. */
export function scalarText(written: string): string {
  const { events, text } = parseSyntax(written);
  const [, scalar] = events;
  return scalar?.type === EVENT_ID.SCALAR ? getScalarValue(text, scalar) : written;
}
