import type { Path } from "../../kube/json.ts";
import type { CodeLanguage } from "../../trace/notes.ts";

/** Keys that may follow a dot. In CUE, a leading `_` or `#` would name a hidden field or a definition. */
export const PLAIN_KEY: Readonly<Record<CodeLanguage, RegExp>> = {
  cue: /^[a-z$][\w$]*$/i,
  hcl: /^[a-z_][\w-]*$/i,
  template: /^[a-z_]\w*$/i,
};

function quoted(language: CodeLanguage, part: string | number): string {
  const text = JSON.stringify(part);
  return language === "hcl" ? text.replaceAll(/([$%])\{/g, "$1$1{") : text;
}

/** A path as the user's code would spell it. */
export function codePath(language: CodeLanguage, root: string, path: Path): string {
  const plain = (part: string | number): boolean => typeof part === "string" && PLAIN_KEY[language].test(part);
  if (language !== "template") {
    const spelled = path.map((part) => (plain(part) ? `.${part}` : `[${quoted(language, part)}]`));
    return (root + spelled.join("")).replace(/^\./, "");
  }
  const cut = path.findIndex((part) => !plain(part));
  const dotted = `.${(cut < 0 ? path : path.slice(0, cut)).join(".")}`;
  return cut < 0
    ? dotted
    : `(index ${dotted} ${path
        .slice(cut)
        .map((part) => quoted(language, part))
        .join(" ")})`;
}
