import { type Mode, RULES, SINGLE_LINE, type Token } from "./rules.ts";

/** What a line inherits from those above it. */
export interface ScanState {
  readonly modes: readonly Mode[];
  /** Inside a YAML block scalar: the indentation that ends it, and the state of the language in it. */
  readonly block?: { readonly indent: number; readonly inner: ScanState };
  /** Inside an HCL heredoc: the word that ends it. */
  readonly heredoc?: string;
}

export interface Span {
  readonly start: number;
  readonly token: Token;
}

const BLOCK_HEADER = /^(\s*(?:- +)*)(?:([^\s#][^:]*):\s+)?(?:[&!]\S+\s+)?[|>][-+\d]*\s*(?:#.*)?$/;
const HEREDOC = /<<-?(\w+)\s*$/;
const DEEPEST = 50;

/** A block that is a list's item has no key. In a Composition those are `inline.templates`. */
function modeOfBlock(key: string | undefined): Mode {
  if (key === "hcl") return "hcl";
  return key === undefined || key === "template" ? "yaml" : "text";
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
  const mode = spans.at(-1)?.token === "comment" && modes.at(-1) === "hcl" ? undefined : modes.at(-1);
  const header = mode === "yaml" ? BLOCK_HEADER.exec(line) : null;
  if (header) {
    const [, lead = "", key] = header;
    const inner = { modes: [modeOfBlock(key)] };
    return { spans, state: { modes, block: { indent: key ? lead.length : lead.lastIndexOf("-"), inner } } };
  }
  return { spans, state: { modes, heredoc: mode === "hcl" ? HEREDOC.exec(line)?.[1] : undefined } };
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

function matchAt(line: string, at: number, mode: Mode): { token: Token; end: number; next?: Mode | "leave" } {
  for (const [pattern, token, next] of RULES[mode]) {
    pattern.lastIndex = at;
    if (pattern.test(line)) return { token, end: pattern.lastIndex, next };
  }
  return { token: "plain", end: at + 1 };
}
