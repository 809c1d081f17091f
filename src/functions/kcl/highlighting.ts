import { type Highlighting, NUMBER, PUNCTUATION, type Rule, SPACE } from "../highlighting.ts";

const QUOTES = { kclLong: '"""', kclLongSingle: "'''", kclString: '"', kclSingle: "'" };

const KCL: readonly Rule[] = [
  SPACE,
  [/#.*/y, "comment"],
  [/"[^"\\$]*"(?=\s*(?:=(?!=)|:\s*\S))/y, "key"],
  ...Object.entries(QUOTES).map(([mode, mark]): Rule => [new RegExp(`r?${mark}`, "y"), "string", mode]),
  [
    /(?<!\.)(?:import|as|schema|mixin|protocol|rule|check|for|in|if|elif|else|and|or|not|is|assert|lambda|all|any|filter|map)\b(?!\s*=[^=])/y,
    "keyword",
  ],
  [/(?:True|False|None|Undefined)\b/y, "number"],
  [/(?<=(?:^|[{,])\s*)[a-z_$][\w.]*\??(?=\s*(?:\+?=(?!=)|:))/iy, "key"],
  [/[a-z_]\w*(?=\()/iy, "function"],
  [/(?<!\.)(?:str|int|float|bool)\b|[A-Z]\w*(?=\s*[{:])/y, "type"],
  [/[a-z_$]\w*/iy, "plain"],
  NUMBER,
  PUNCTUATION,
];

const inString = (mark: string): readonly Rule[] => [
  [new RegExp(mark, "y"), "string", "leave"],
  [/\$\{/y, "punctuation", "kclGroup"],
  [/\\.?|[^"'\\$]+|./y, "string"],
];

export const highlighting: Highlighting = {
  start: "kcl",
  modes: {
    kcl: KCL,
    kclGroup: [[/\{/y, "punctuation", "kclGroup"], [/\}/y, "punctuation", "leave"], ...KCL],
    ...Object.fromEntries(Object.entries(QUOTES).map(([mode, mark]) => [mode, inString(mark)])),
  },
  singleLine: ["kclString", "kclSingle", "kclGroup"],
};
