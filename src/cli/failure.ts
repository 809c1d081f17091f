import { problemOf } from "../run/problem.ts";
import type { Problem } from "../scenario/scenario.ts";
import { tell } from "./terminal/output.ts";

const SYSTEM_ERRORS = new Map([
  ["ENOENT", "there is no such file or folder"],
  ["EACCES", "permission denied"],
  ["EISDIR", "this is a folder, and a file is expected"],
  ["ENOTDIR", "this is a file, and a folder is expected"],
  ["EEXIST", "a file of this name is in the way"],
]);

/** What went wrong, in the user's terms. */
export function describeFailure(error: unknown): Problem {
  if (!(error instanceof Error && "syscall" in error && "code" in error)) return problemOf(error);
  const cause = SYSTEM_ERRORS.get(String(error.code));
  return { message: cause && "path" in error ? `${error.path}: ${cause}` : error.message };
}

/** Never a stack trace. */
export function reportFailure(error: unknown): void {
  const { message, range } = describeFailure(error);
  tell(message, range);
}
