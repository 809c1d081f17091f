import { type Highlighting, NUMBER, PUNCTUATION, type Rule, SPACE } from "../highlighting.ts";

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

export const highlighting: Highlighting = {
  start: "hcl",
  modes: {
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
  },
  singleLine: ["hclString"],
  heredoc: /<<-?(\w+)\s*$/,
};
