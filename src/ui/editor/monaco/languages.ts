import { CODE_LANGUAGES } from "../../../functions/registry.ts";
import type { Syntax } from "../file-kinds.ts";
import { type ScanState, scanLine } from "../syntax/scan.ts";
import { monaco } from "./monaco.ts";

/** `large-yaml` is highlighted like YAML, and kept from the YAML service, which would parse all of it on each edit. */
export type LanguageId = Syntax | "large-yaml";

const LANGUAGES: readonly { id: LanguageId; mode: string; comments?: monaco.languages.CommentRule }[] = [
  ...CODE_LANGUAGES.map(({ id, highlighting, comments }) => ({ id, mode: highlighting.start, comments })),
  { id: "yaml", mode: "yaml", comments: { lineComment: "#" } },
  { id: "large-yaml", mode: "yaml", comments: { lineComment: "#" } },
  { id: "json", mode: "json" },
  { id: "markdown", mode: "markdown" },
];

const BRACKETS: monaco.languages.CharacterPair[] = [
  ["{", "}"],
  ["[", "]"],
  ["(", ")"],
];
const PAIRS = [...BRACKETS.map(([open, close]) => ({ open, close })), { open: '"', close: '"', notIn: ["string"] }];

class LineState implements monaco.languages.IState {
  readonly scan: ScanState;

  constructor(scan: ScanState) {
    this.scan = scan;
  }

  clone(): LineState {
    return this;
  }

  equals(other: monaco.languages.IState): boolean {
    return other instanceof LineState && JSON.stringify(other.scan) === JSON.stringify(this.scan);
  }
}

export function registerLanguages(): void {
  for (const { id, mode, comments } of LANGUAGES) {
    const top = new LineState({ modes: [mode] });
    monaco.languages.register({ id });
    monaco.languages.setTokensProvider(id, {
      getInitialState: () => top,
      tokenize(line, before) {
        const { spans, state } = scanLine(line, (before instanceof LineState ? before : top).scan);
        const tokens = spans.map(({ start, token }) => ({ startIndex: start, scopes: token }));
        return { tokens, endState: new LineState(state) };
      },
    });
    const indent = { beforeText: /:\s*([|>][-+]?)?$/, action: { indentAction: monaco.languages.IndentAction.Indent } };
    monaco.languages.setLanguageConfiguration(id, {
      comments,
      brackets: BRACKETS,
      colorizedBracketPairs: [],
      autoClosingPairs: PAIRS,
      onEnterRules: mode === "yaml" ? [indent] : [],
      folding: { offSide: mode === "yaml" },
    });
  }
}
