import { once } from "node:events";
import type { SourceRange } from "../../kube/source.ts";

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
export type Style = keyof typeof CODES;

/** Spells out control and direction characters, so that a user's text cannot drive the terminal. Line breaks stay. */
export function plain(text: string): string {
  return text.replaceAll(
    /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** JSON escapes C0 controls by itself, but not those that only some terminals obey. */
export function jsonText(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replaceAll(
    /[\x7f-\x9f]/g,
    (char) => `\\u00${char.charCodeAt(0).toString(16)}`,
  );
}

/** For standard output. The text is made plain first. */
export function styled(text: string, style?: Style): string {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const colour = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : process.stdout.isTTY && TERM !== "dumb");
  return colour && style && text ? `\x1b[${CODES[style]}m${plain(text)}\x1b[0m` : plain(text);
}

/** Writes a result to standard output, at the reader's pace. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Writes a message to standard error, after the place that it is about. */
export function tell(message: string, range?: SourceRange): void {
  process.stderr.write(`${plain(range ? `${range.file}:${range.line}: ${message}` : message)}\n`);
}

/** A reader that has seen enough, as `head` has, is no failure. */
export function surviveClosedPipes(): void {
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") tell(`cannot write the output: ${error.message}`);
    process.exit(error.code === "EPIPE" ? process.exitCode : 2);
  });
  process.stderr.on("error", () => {});
}
