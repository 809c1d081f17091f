import { InputError } from "../kube/source.ts";

/** A file that has not been read yet, so that one which is skipped or too large never is. */
export interface Unread {
  readonly path: string;
  readonly size: number;
  read(): Uint8Array | Promise<Uint8Array>;
  /** Why it must not be read, such as that it is a symbolic link. */
  readonly refusal?: string;
}

const HEADING = "# Fixpoint did not read this file: ";

/**
 * The text that stands for a file which could not be read, so that only the examples which need it are refused.
 * `legible` is what can be made out of it, which tells what it is for.
 */
export function unreadText(why: string, legible = ""): string {
  return `${HEADING}${why}\n${legible}`;
}

/** Why the file was not read, if this text only stands for it. */
export function unreadFault(file: string, text: string): InputError | undefined {
  if (!text.startsWith(HEADING)) return undefined;
  return new InputError(text.slice(HEADING.length).split("\n", 1)[0] ?? "", { file, line: 1 });
}
