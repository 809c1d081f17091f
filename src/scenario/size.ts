import { LIMITS } from "../kube/limits.ts";
import { withCommas } from "../kube/numerals.ts";
import { type Files, InputError } from "../kube/source.ts";

export const TOO_MANY_FILES = `the scenario has more than the limit of ${withCommas(LIMITS.scenarioFiles)} files`;
export const TOO_MANY_BYTES = `the scenario is larger than the limit of ${LIMITS.scenarioBytes / 1024 / 1024} MB`;

/** Throws an InputError that names the limit that the files are past. */
export function checkSize(files: Files): void {
  if (files.size > LIMITS.scenarioFiles) throw new InputError(TOO_MANY_FILES);
  const texts = [...files.values()];
  const units = texts.reduce((sum, text) => sum + text.length, 0);
  // A UTF-16 unit takes one to three bytes, so most scenarios need not be encoded to be measured.
  if (units * 3 <= LIMITS.scenarioBytes) return;
  const encoder = new TextEncoder();
  const bytes =
    units > LIMITS.scenarioBytes ? units : texts.reduce((sum, text) => sum + encoder.encode(text).length, 0);
  if (bytes > LIMITS.scenarioBytes) throw new InputError(TOO_MANY_BYTES);
}
