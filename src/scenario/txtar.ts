import { type Files, InputError } from "../kube/source.ts";
import { BOM, cleanText } from "../kube/text.ts";
import { collectFiles } from "./collect.ts";

export interface TxtarSection {
  readonly name: string;
  readonly text: string;
  /** The line of the archive on which the section's text starts. Its marker is on the line before. */
  readonly line: number;
}

export interface Txtar {
  readonly comment: string;
  readonly sections: readonly TxtarSection[];
}

function markerName(line: string): string {
  const bare = line.endsWith("\r") ? line.slice(0, -1) : line;
  return bare.length >= 6 && bare.startsWith("-- ") && bare.endsWith(" --") ? bare.slice(3, -3).trim() : "";
}

/** Reads an archive as Go's txtar package does. Any text is one. */
export function parseTxtar(archive: string): Txtar {
  const text = archive === "" || archive.endsWith("\n") ? archive : `${archive}\n`;
  const markers: { name: string; start: number; end: number; line: number }[] = [];
  for (let start = 0, line = 2; start < text.length; line++) {
    const end = text.indexOf("\n", start) + 1;
    const name = text.startsWith("-- ", start) ? markerName(text.slice(start, end - 1)) : "";
    if (name) markers.push({ name, start, end, line });
    start = end;
  }
  return {
    comment: text.slice(0, markers[0]?.start),
    sections: markers.map(({ name, end, line }, i) => ({ name, text: text.slice(end, markers[i + 1]?.start), line })),
  };
}

const ESCAPED = " (escaped)";

function hasMarker(text: string): boolean {
  return text.split("\n").some(markerName);
}

/** The name is quoted too when a marker would lose its outer spaces, or it could be taken for a quoted one. */
function section(path: string, text: string): string {
  const isOddName = path !== path.trim() || path.startsWith('"') || path.endsWith(ESCAPED);
  const isWhole = text === "" || text.endsWith("\n");
  if (isWhole && !isOddName && !hasMarker(text)) return `-- ${path} --\n${text}`;
  const lines = text.split("\n").map((line) => `>${line}\n`);
  return `-- ${isOddName ? JSON.stringify(path) : path}${ESCAPED} --\n${lines.join("")}`;
}

/** An archive from which `filesFromTxtar` gives back exactly these files. */
export function filesToTxtar(files: Files, comment = ""): string {
  const lines = comment.trim() === "" ? [] : comment.trim().split("\n");
  const head = lines.map((line) => (markerName(line) ? ` ${line}\n` : `${line}\n`));
  return [...head, ...[...files].map(([path, text]) => section(path, text))].join("");
}

function unquoted(name: string): string {
  try {
    return name.startsWith('"') ? String(JSON.parse(name)) : name;
  } catch {
    return name;
  }
}

function unescaped({ name, text, line }: TxtarSection, file: string): [string, string] {
  if (!name.endsWith(ESCAPED)) return [name, text];
  const lines = text.replace(/\n+$/, "\n").split("\n").slice(0, -1);
  const bare = lines.findIndex((each) => !each.startsWith(">"));
  if (bare !== -1)
    throw new InputError('each line of an escaped file must start with ">"', { file, line: line + bare });
  return [unquoted(name.slice(0, -ESCAPED.length)), lines.map((each) => each.slice(1)).join("\n")];
}

/** The files of an archive. Throws an InputError for an unsafe or repeated path, or past the limits. */
export function filesFromTxtar(archive: string, file = "archive"): Files {
  // Our markers never end in a carriage return, so one that does shows that the whole archive was converted.
  const isConverted = /^-- .* --\r$/.test(archive.split("\n").find(markerName) ?? "");
  const text = isConverted ? cleanText(archive) : archive.slice(Number(archive.startsWith(BOM)));
  const { sections } = parseTxtar(text);
  if (sections.length === 0 && text.trim() !== "") {
    throw new InputError('not a txtar archive: it has no "-- name --" line', { file, line: 1 });
  }
  return collectFiles(sections.map((each) => unescaped(each, file)));
}
