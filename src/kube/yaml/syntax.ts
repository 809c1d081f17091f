import { Composer, type CST, type Document, isScalar, Lexer, type ParsedNode, Parser, type YAMLError } from "yaml";
import { LIMITS } from "../limits.ts";
import { YamlFault } from "./node.ts";

export const TOO_DEEP = `nested deeper than the limit of ${LIMITS.nestingLevels} levels`;

const CAUSES = new Map([
  ["TAB_AS_INDENT", "a tab is used for indentation; YAML needs spaces"],
  ["BLOCK_AS_IMPLICIT_KEY", 'a key cannot start here: check the indentation, or quote a value that contains ": "'],
  ["MULTILINE_IMPLICIT_KEY", 'expected "key: value" on this line: a colon, or the space after it, is missing'],
]);

const MOST_REPAIRS = 50;

function compose(text: string): Document.Parsed | undefined {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    // The composer recurses, so depth is refused before it starts. The exact limit is checked on the tree.
    if (parser.stack.length > LIMITS.nestingLevels + 3) throw new YamlFault(TOO_DEEP, parser.offset);
  }
  tokens.push(...parser.end());
  const composer = new Composer({ schema: "failsafe", resolveKnownTags: false, uniqueKeys: false, merge: false });
  const [document] = composer.compose(tokens, true, text.length);
  return document;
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

/** Where the string or collection starts that the library gave up on because a line of it is not indented. */
function unclosedStart(text: string, error: YAMLError): number | undefined {
  if (!/^Missing closing|^Flow (map|sequence)/.test(error.message)) return undefined;
  let [offset, depth, start] = [0, 0, -1];
  for (const lexeme of new Lexer().lex(text)) {
    if (lexeme === "\x18") return start;
    if (lexeme === "\x02" || lexeme === "\x1f") continue;
    const isQuoted = /^["']/.test(lexeme) && offset + lexeme.length >= error.pos[0];
    if (depth === 0 && (isQuoted || lexeme === "[" || lexeme === "{")) start = offset;
    if (isQuoted) return start;
    if (lexeme === "[" || lexeme === "{") depth++;
    if (lexeme === "]" || lexeme === "}") depth--;
    offset += lexeme.length;
  }
  return depth > 0 ? start : undefined;
}

function faultOf(error: YAMLError, unclosed: number | undefined, text: string): YamlFault {
  if (unclosed !== undefined) return new YamlFault(`the ${text[unclosed]} that opens here is never closed`, unclosed);
  const code = error.message.startsWith("Implicit map keys need") ? "MULTILINE_IMPLICIT_KEY" : error.code;
  const cause = CAUSES.get(code) ?? error.message.charAt(0).toLowerCase() + error.message.slice(1);
  return new YamlFault(cause.length > 200 ? `${cause.slice(0, 200)}…` : cause, error.pos[0]);
}

/** Kubernetes does not insist on a space between a closing quote or bracket and a comment. */
function firstError(document: Document.Parsed | undefined): YAMLError | undefined {
  return document?.errors.find((error) => !error.message.startsWith("Comments must be separated"));
}

/**
 * One document's syntax, with every scalar a string. Kubernetes accepts a quoted string or flow collection whose later
 * lines are not indented, and the library does not. Such a part is read with spaces for its line ends, which keeps all
 * offsets; `joined` then tells the caller to take multi-line scalars from the original text.
 */
export function parseSyntax(text: string): { root: ParsedNode | null; joined: boolean } {
  let [current, first]: [string, YamlFault?] = [text];
  for (let repairs = 0; ; repairs++) {
    const document = compose(current);
    const error = firstError(document);
    if (!error) return { root: document?.contents ?? null, joined: repairs > 0 };
    const start = unclosedStart(current, error);
    const line = start === undefined ? undefined : onOneLine(current, start);
    const isRepair = start !== undefined && line !== undefined && !current.startsWith(line, start);
    first ??= faultOf(error, line === undefined || isRepair ? start : undefined, current);
    if (!isRepair || repairs === MOST_REPAIRS) throw first;
    current = current.slice(0, start) + line + current.slice(start + line.length);
  }
}

/** The text that one quoted or plain scalar spells. */
export function scalarText(written: string): string {
  const { root } = parseSyntax(written);
  return isScalar(root) ? String(root.value ?? "") : written;
}
