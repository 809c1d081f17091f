import { NUMBER, PUNCTUATION, type Rule, SPACE } from "../../../functions/highlighting.ts";
import { CODE_LANGUAGES } from "../../../functions/registry.ts";

const ACTION: readonly Rule[] = [
  [/\{\{-?\s*\/\*/y, "comment", "actionComment"],
  [/\{\{-?/y, "keyword", "action"],
];

const YAML_SCALAR: readonly Rule[] = [
  SPACE,
  [/(?<=^|\s)#.*/y, "comment"],
  ...ACTION,
  [/"/y, "string", "yamlQuoted"],
  [/'(?:[^']|'')*'?/y, "string"],
  [/[&*!][^\s,\]}]+/y, "type"],
  [/(?:true|false|True|False|null|~|-?\d[\d_]*(?:\.\d+)?)(?=\s*(?:$|[,\]}])|\s+#)/y, "number"],
  [/[[{]/y, "punctuation", "yamlFlow"],
];
const QUOTED_KEY: Rule = [/(?:"(?:[^"\\]|\\.)*"|'[^']*')(?=\s*:)/y, "key"];

const DATA_MODES: Readonly<Record<string, readonly Rule[]>> = {
  yaml: [
    [/^\s*(?:---|\.\.\.)(?=\s|$)/y, "section"],
    SPACE,
    [/#.*/y, "comment"],
    [/-(?=\s|$)/y, "punctuation"],
    QUOTED_KEY,
    [/[^\s"'[{#:](?:(?!\{\{| #).){0,200}?(?=:(?:\s|$))/y, "key"],
    [/:(?=\s|$)/y, "punctuation", "yamlValue"],
    ...ACTION,
    [/(?=.)/y, "plain", "yamlValue"],
  ],
  yamlValue: [...YAML_SCALAR, [/[|>][-+\d]*(?=\s|$)|:(?=\s|$)/y, "punctuation"], [/(?:(?!\{\{|\s#).)+/y, "string"]],
  yamlFlow: [
    [/[\]}]/y, "punctuation", "leave"],
    QUOTED_KEY,
    [/[\w./-]+(?=:(?:\s|$))/y, "key"],
    [/,|:(?=\s|$)/y, "punctuation"],
    ...YAML_SCALAR,
    [/[^,[\]{}]+/y, "string"],
  ],
  yamlQuoted: [[/"/y, "string", "leave"], ...ACTION, [/\\.?|[^"\\{]+|./y, "string"]],
  text: [[/.+/y, "string"]],
  action: [
    [/-?\}\}/y, "keyword", "leave"],
    SPACE,
    [/"(?:[^"\\]|\\.)*"?|`[^`]*`?/y, "string"],
    [/(?:if|else|end|range|with|define|template|block|break|continue)\b/y, "keyword"],
    [/(?:true|false|nil)\b/y, "number"],
    [/\$\w*/y, "variable"],
    [/\.\w*/y, "plain"],
    [/[a-z_]\w*/iy, "function"],
    NUMBER,
    PUNCTUATION,
  ],
  actionComment: [
    [/\*\/\s*-?\}\}/y, "comment", "leave"],
    [/[^*]+|./y, "comment"],
  ],
  json: [
    SPACE,
    [/"(?:[^"\\]|\\.)*"(?=\s*:)/y, "key"],
    [/"(?:[^"\\]|\\.)*"?/y, "string"],
    [/true|false|null|-?\d[\d.e+-]*/iy, "number"],
    PUNCTUATION,
  ],
  markdown: [
    [/^#+ .*/y, "section"],
    [/`[^`]+`/y, "string"],
    [/[^`]+/y, "plain"],
  ],
};

const HIGHLIGHTINGS = CODE_LANGUAGES.map(({ highlighting }) => highlighting);

export const RULES: ReadonlyMap<string, readonly Rule[]> = new Map(
  [DATA_MODES, ...HIGHLIGHTINGS.map(({ modes = {} }) => modes)].flatMap((modes) => Object.entries(modes)),
);

export const SINGLE_LINE: ReadonlySet<string> = new Set([
  "yamlValue",
  "yamlQuoted",
  ...HIGHLIGHTINGS.flatMap(({ singleLine = [] }) => singleLine),
]);

/** By the mode in which one can open. */
export const HEREDOCS: ReadonlyMap<string, RegExp | undefined> = new Map(
  HIGHLIGHTINGS.map(({ start, heredoc }) => [start, heredoc]),
);
