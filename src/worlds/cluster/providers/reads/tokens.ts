export interface Token {
  readonly text: string;
  readonly kind: "word" | "number" | "string" | "sign";
  readonly startsLine: boolean;
}

const TOKEN = new RegExp(
  [
    String.raw`(?<skipped>(?:\/\/|#(?![\w"]))[^\n]*|\/\*[^]*?(?:\*\/|$)|_\|_)`,
    `(?<quote>"""|'''|["'])`,
    String.raw`(?<word>[a-z_#$][\w#]*(?:-[a-z\d_]+)*)`,
    String.raw`(?<number>\d+)`,
    String.raw`[=!<>+|]=|=>|->|&&|\|\||\?\.|\S|\n`,
  ].join("|"),
  "gi",
);

const OPENS_CODE = /\$\{|\\\(/y;
const DEEPEST_STRING = 8;
export const HOLE = "\0";

/**
 * Splits CUE, HCL, KCL or CEL into tokens. In a string each interpolation becomes `HOLE`, and its code goes before the
 * string, between `${` and `}`.
 */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  let startsLine = true;
  const push = (kind: Token["kind"], text: string): void => {
    tokens.push({ kind, text, startsLine });
    startsLine = false;
  };

  function string(quote: string, depth: number): void {
    let text = "";
    while (at < source.length && !source.startsWith(quote, at) && (quote.length > 1 || source[at] !== "\n")) {
      OPENS_CODE.lastIndex = at;
      if (depth < DEEPEST_STRING && OPENS_CODE.test(source)) {
        at += 2;
        push("sign", "${");
        code(depth + 1);
        push("sign", "}");
        text += HOLE;
      } else {
        if (source[at] === "\\") at++;
        text += source[at++] ?? "";
      }
    }
    if (source[at] !== "\n") at += quote.length;
    push("string", text);
  }

  /** Within a string, it ends at the bracket that closes the interpolation. */
  function code(depth: number): void {
    for (let open = 0; ; ) {
      TOKEN.lastIndex = at;
      const match = TOKEN.exec(source);
      at = match ? TOKEN.lastIndex : source.length;
      if (!match) return;
      const [text] = match;
      const { skipped, quote, word, number } = match.groups ?? {};
      open += Number(text === "(" || text === "{") - Number(text === ")" || text === "}");
      if (depth > 0 && open < 0) return;
      if (text === "\n") startsLine = true;
      else if (quote) string(quote, depth);
      else if (text === "_|_") push("word", "null");
      else if (!skipped) push(word ? "word" : number ? "number" : "sign", text);
    }
  }

  code(0);
  return tokens;
}
