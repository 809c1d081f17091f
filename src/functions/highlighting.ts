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

/** The first rule of a mode that matches gives the token, and may enter the mode that `next` names, or "leave" this one. */
export type Rule = readonly [pattern: RegExp, token: Token, next?: string];

/** Modes of all languages share one table, so each name starts with its language's id. */
export interface Highlighting {
  /** The mode in which a file starts. */
  readonly start: string;
  readonly modes?: Readonly<Record<string, readonly Rule[]>>;
  /** Modes that end with their line, so that an unclosed quote does not colour the rest of the file. */
  readonly singleLine?: readonly string[];
  /** Matches a line that opens a heredoc, and captures the word that ends it. */
  readonly heredoc?: RegExp;
}

export const SPACE: Rule = [/\s+/y, "plain"];
export const NUMBER: Rule = [/0[xob][\da-f_]+|\d[\d_]*(\.\d+)?(e[+-]?\d+)?([kmgtp]i?)?\b/iy, "number"];
export const PUNCTUATION: Rule = [/[-+*/%=<>!&|?:.,;~()[\]{}]/y, "punctuation"];
