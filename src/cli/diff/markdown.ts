import { isHarmful } from "../../review/review.ts";
import { plain } from "../terminal/output.ts";
import { type Line, linesOf, titleOf } from "./lines.ts";
import { headline, noteworthy, type Reviewed } from "./report.ts";

/** GitHub takes 65,536 characters. Bytes are counted, which is never fewer, and some are kept for the last line. */
const MOST_BYTES = 65_000;
const LONGEST_LINE = 400;

const size = (text: string): number => Buffer.byteLength(text);

/** Character references mean the same to HTML and to Markdown, so no name can mark up, link or mention. */
function inert(text: string): string {
  return plain(text.slice(0, LONGEST_LINE)).replaceAll(/[^\p{L}\p{N} ,./-]/gu, (char) => `&#${char.codePointAt(0)};`);
}

/** Each starts with a sign, or with more spaces than a fence may have before it, so none can close the block. */
function printed({ sign, text, range }: Line): string {
  const cut = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text;
  const line = plain(`${cut}${range ? `  # ${range.file}:${range.line}` : ""}`).replaceAll("\n", " ");
  return `${sign === " " ? "    " : `${sign} `}${line}\n`;
}

/** As many of the example's lines as fit. */
function section(each: Reviewed, room: number): string {
  const { xr, name } = each.example;
  const title = `<code>${inert(name)}</code> in <code>${inert(xr)}</code>: ${titleOf(each)}`;
  const start = `<details${isHarmful(each.review) ? " open" : ""}><summary>${title}</summary>\n\n\`\`\`diff\n`;
  const lines = linesOf(each.review).map(printed);
  let used = size(start) + 64;
  const shown = lines.filter((line) => {
    used += size(line);
    return used <= room;
  });
  const more = shown.length < lines.length ? `    … and ${lines.length - shown.length} more lines\n` : "";
  return `${start}${shown.join("")}${more}\`\`\`\n\n</details>\n\n`;
}

/** A pull request comment. What does not fit is counted, and harmful changes are the last to be left out. */
export function asMarkdown(all: readonly Reviewed[]): string {
  const listed = noteworthy(all);
  let text = `### Fixpoint review\n\n${headline(all)}\n\n`;
  for (const [index, each] of listed.entries()) {
    const [room, left] = [MOST_BYTES - size(text), listed.length - index];
    const next = section(each, Math.min(room, Math.max(2000, room / left)));
    if (size(next) > room) return `${text}… and ${left} more examples. Run \`fixpoint diff\` to see all.\n`;
    text += next;
  }
  return text;
}
