import { type Highlighting, NUMBER, PUNCTUATION, type Rule, SPACE } from "../highlighting.ts";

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

export const highlighting: Highlighting = {
  start: "cue",
  modes: {
    cue: CUE,
    cueString: [[/"/y, "string", "leave"], ...CUE_ESCAPES],
    cueLines: [[/("""|''')#*/y, "string", "leave"], ...CUE_ESCAPES],
    cueGroup: [[/\(/y, "punctuation", "cueGroup"], [/\)/y, "punctuation", "leave"], ...CUE],
  },
  singleLine: ["cueString"],
};
