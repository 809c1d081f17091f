import type { Token } from "../../../functions/highlighting.ts";
import { BUILT_INS } from "../../../functions/registry.ts";
import { HEREDOCS, RULES, SINGLE_LINE } from "./rules.ts";

type Mode = string;

/** What a line inherits from those above it. */
export interface ScanState {
  readonly modes: readonly Mode[];
  /** Inside a YAML block scalar: the indentation that ends it, and the state of the language in it. */
  readonly block?: { readonly indent: number; readonly inner: ScanState };
  /** Inside a heredoc: the word that ends it. */
  readonly heredoc?: string;
}

export interface Span {
  readonly start: number;
  readonly token: Token;
}

const BLOCK_HEADER = /^(\s*(?:- +)*)(?:([^\s#][^:]*):\s+)?(?:[&!]\S+\s+)?[|>][-+\d]*\s*(?:#.*)?$/;
const DEEPEST = 50;

/** A block that is a list's item has no key. In a Composition those are `inline.templates`. */
function modeOfBlock(key: string | undefined): Mode {
  if (key === undefined) return "yaml";
  const owner = BUILT_INS.find(({ code }) => code?.inline?.some((field) => field.at(-1) === key));
  return owner?.language?.highlighting.start ?? "text";
}

export function scanLine(line: string, state: ScanState): { spans: Span[]; state: ScanState } {
  const { block, heredoc } = state;
  if (heredoc !== undefined) {
    return { spans: [{ start: 0, token: "string" }], state: line.trim() === heredoc ? { modes: state.modes } : state };
  }
  const indent = line.search(/\S/);
  if (block && (indent < 0 || indent > block.indent)) {
    const inner = scanLine(line, block.inner);
    return { spans: inner.spans, state: { modes: state.modes, block: { indent: block.indent, inner: inner.state } } };
  }
  const { spans, modes } = scanModes(line, state.modes);
  const mode = modes.at(-1) ?? "text";
  const header = mode === "yaml" ? BLOCK_HEADER.exec(line) : null;
  if (header) {
    const [, lead = "", key] = header;
    const inner = { modes: [modeOfBlock(key)] };
    return { spans, state: { modes, block: { indent: key ? lead.length : lead.lastIndexOf("-"), inner } } };
  }
  const opened = spans.at(-1)?.token === "comment" ? undefined : HEREDOCS.get(mode)?.exec(line)?.[1];
  return { spans, state: { modes, heredoc: opened } };
}

function scanModes(line: string, inherited: readonly Mode[]): { spans: Span[]; modes: Mode[] } {
  const modes = [...inherited];
  const spans: Span[] = [];
  for (let at = 0; at < line.length; ) {
    const { token, end, next } = matchAt(line, at, modes.at(-1) ?? "text");
    if (end > at && spans.at(-1)?.token !== token) spans.push({ start: at, token });
    if (next === "leave") modes.pop();
    else if (next && (end === at || modes.length < DEEPEST)) modes.push(next);
    at = end;
  }
  while (SINGLE_LINE.has(modes.at(-1) ?? "text")) modes.pop();
  return { spans, modes };
}

function matchAt(line: string, at: number, mode: Mode): { token: Token; end: number; next?: Mode } {
  for (const [pattern, token, next] of RULES.get(mode) ?? []) {
    pattern.lastIndex = at;
    if (pattern.test(line)) return { token, end: pattern.lastIndex, next };
  }
  return { token: "plain", end: at + 1 };
}
