export type Token =
  | "plain"
  | "comment"
  | "key"
  | "string"
  | "number"
  | "keyword"
  | "type"
  | "function"
  | "variable"
  | "punctuation"
  | "section";

export type Mode =
  | "yaml"
  | "yamlValue"
  | "yamlFlow"
  | "yamlQuoted"
  | "text"
  | "action"
  | "actionComment"
  | "json"
  | "cue"
  | "cueString"
  | "cueLines"
  | "cueGroup"
  | "hcl"
  | "hclString"
  | "hclGroup"
  | "hclComment"
  | "markdown";

/** The first rule of a mode that matches gives the token, and may enter another mode or leave this one. */
export type Rule = readonly [pattern: RegExp, token: Token, next?: Mode | "leave"];

const SPACE: Rule = [/\s+/y, "plain"];
const NUMBER: Rule = [/0[xob][\da-f_]+|\d[\d_]*(\.\d+)?(e[+-]?\d+)?([kmgtp]i?)?\b/iy, "number"];
const PUNCTUATION: Rule = [/[-+*/%=<>!&|?:.,;~()[\]{}]/y, "punctuation"];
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

const CUE: readonly Rule[] = [
  SPACE,
  [/\/\/.*/y, "comment"],
  [/#*("""|''')/y, "string", "cueLines"],
  [/"[^"\\]*"(?=[?!]?:)/y, "key"],
  [/#+".*?"#+|'(?:[^'\\]|\\.)*'/y, "string"],
  [/"/y, "string", "cueString"],
  [/_?#[\w$]+|@\w+/y, "type"],
  [/[a-z_$][\w$]*(?=[?!]?:)/iy, "key"],
  [/(?<!\.)(?:package|import|for|in|if|let)\b/y, "keyword"],
  [/(?<!\.)(?:string|bytes|bool|number|float(?:32|64)?|u?int(?:8|16|32|64|128)?)\b|_\|_/y, "type"],
  [/(?:true|false|null)\b/y, "number"],
  [/[a-z_$][\w$]*(?=\()/iy, "function"],
  [/[a-z_$][\w$]*/iy, "plain"],
  NUMBER,
  PUNCTUATION,
];
const CUE_ESCAPES: readonly Rule[] = [
  [/\\\(/y, "punctuation", "cueGroup"],
  [/\\.?|[^"'\\]+|./y, "string"],
];

const HCL: readonly Rule[] = [
  [/(?<=^\s*)-- .+ --\s*$/y, "section"],
  SPACE,
  [/(?:#|\/\/).*/y, "comment"],
  [/\/\*/y, "comment", "hclComment"],
  [/"/y, "string", "hclString"],
  [/[a-z_][\w-]*(?=\s*=(?![=>]))/iy, "key"],
  [/(?<=^\s*)[a-z_]+(?=(?:\s+(?:[\w-]+|"[^"]*"))*\s*\{)/y, "keyword"],
  [/(?<!\.)(?:for|in|if|else|endif|endfor)\b/y, "keyword"],
  [/(?<!\.)(?:req|self|each)(?=\.)/y, "variable"],
  [/(?:true|false|null)\b/y, "number"],
  [/[a-z_]\w*(?=\()/iy, "function"],
  [/[a-z_][\w-]*/iy, "plain"],
  NUMBER,
  PUNCTUATION,
];

export const RULES: Readonly<Record<Mode, readonly Rule[]>> = {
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
  cue: CUE,
  cueString: [[/"/y, "string", "leave"], ...CUE_ESCAPES],
  cueLines: [[/("""|''')#*/y, "string", "leave"], ...CUE_ESCAPES],
  cueGroup: [[/\(/y, "punctuation", "cueGroup"], [/\)/y, "punctuation", "leave"], ...CUE],
  hcl: HCL,
  hclString: [
    [/"/y, "string", "leave"],
    [/\$\$\{|%%\{/y, "string"],
    [/[$%]\{/y, "punctuation", "hclGroup"],
    [/\\.?|[^"\\$%]+|./y, "string"],
  ],
  hclGroup: [[/\{/y, "punctuation", "hclGroup"], [/\}/y, "punctuation", "leave"], ...HCL],
  hclComment: [
    [/\*\//y, "comment", "leave"],
    [/[^*]+|./y, "comment"],
  ],
  markdown: [
    [/^#+ .*/y, "section"],
    [/`[^`]+`/y, "string"],
    [/[^`]+/y, "plain"],
  ],
};

/** Modes that end with their line, so that an unclosed quote does not colour the rest of the file. */
export const SINGLE_LINE: ReadonlySet<Mode> = new Set(["yamlValue", "yamlQuoted", "cueString", "hclString"]);
