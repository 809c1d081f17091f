import { type Style, styled } from "../terminal/output.ts";
import { type Line, linesOf, titleOf } from "./lines.ts";
import { headline, noteworthy, type Reviewed } from "./report.ts";

const STYLES: Record<Line["sign"], Style | undefined> = {
  "-": "red",
  "!": "red",
  "~": "yellow",
  "+": "green",
  " ": undefined,
};

export function asText(all: readonly Reviewed[]): string {
  const sections = noteworthy(all).map((each) => {
    const lines = linesOf(each.review).map(({ sign, text, range }) => {
      const place = range ? `  ${styled(`${range.file}:${range.line}`, "dim")}` : "";
      return `  ${styled(`${sign} ${text}`, STYLES[sign])}${place}\n`;
    });
    const { xr, name } = each.example;
    return `${styled(name, "bold")} ${styled(`(${xr}): ${titleOf(each)}`)}\n${lines.join("")}\n`;
  });
  return `${sections.join("")}${headline(all)}\n`;
}
