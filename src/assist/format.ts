import { implementationOf } from "../functions/binding.ts";
import type { Evaluated } from "../functions/definition.ts";
import { BUILT_INS } from "../functions/registry.ts";
import type { Languages } from "../languages/evaluator.ts";
import type { FormatRequest } from "./request.ts";

/** Splitting a txtar archive on this leaves its header lines at the odd places. */
const HEADER = /^(-- .+ --\n)/m;

export async function format({ language, text }: FormatRequest, languages: Languages): Promise<Evaluated> {
  const builtIn = BUILT_INS.find((each) => each.language?.id === language);
  const implementation = builtIn && (await implementationOf(builtIn));
  const source = text.replaceAll("\r\n", "\n");
  const parts = builtIn?.code?.archived ? source.split(HEADER) : [source];
  let formatted = "";
  for (const [index, part] of parts.entries()) {
    const isCode = index % 2 === 0 && (index > 0 || parts.length === 1) && part.trim() !== "";
    const result = isCode ? await implementation?.format?.(part, languages) : part;
    if (result === undefined) return { error: "the code does not parse." };
    formatted += result;
  }
  return { text: formatted };
}
