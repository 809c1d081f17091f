import type { RefusalCause } from "../../trace/refusal.ts";
import type { FieldPlace } from "../field-place.ts";
import { quoteScalar, unquoteScalar } from "../fixes/quote.ts";
import { respell } from "../fixes/text.ts";
import type { Report } from "../occurrence.ts";
import { isSlip } from "../spelling.ts";
import { excerpt, sentence } from "../wording.ts";

const WANTS_A_STRING = /^expected string|must be of type string/;
const WANTS_NO_STRING = /^expected (?:numeric|boolean)|must be of type (?:integer|number|boolean)|at least one letter/;
const UNSUPPORTED = /^Unsupported value: "(.*)": supported values: (.*)/;
/** The field manager prints a value with the Go type that holds it. */
const GO_VALUE = /&(?:value\.valueUnstructured)?\{(?:Value:)?(.*)\}$/s;
/** The server prints a whole object before it says what is wrong with it. */
const LONG_VALUE = /^Invalid value: [{[].{80,}[}\]]: (?=[a-z`])/;

/** By a cause's field and message. */
const ADVICE: readonly (readonly [said: RegExp, advice: string])[] = [
  [
    /^spec\.publishConnectionDetailsTo: field not/,
    " Crossplane v2 removed it: use writeConnectionSecretToRef, or simulate v1.20.",
  ],
  [/illegal base64/, " Encode it as base64, or put a Secret's plain text under stringData."],
  [/quantities must match/, " A quantity is written like 500m, 512Mi or 1G."],
  [/field is immutable/, " To change it, compose a new resource under another name."],
];

/** The field's name or value as it is written, and what was probably meant. */
function slipIn({ path, declared, elsewhere, message }: RefusalCause): { written: string; meant: string } | undefined {
  const [, value, supported = ""] = UNSUPPORTED.exec(message) ?? [];
  const written = value ?? String(path.at(-1));
  const options = declared ?? [...supported.matchAll(/"([^"]*)"/g)].map(([, option = ""]) => option);
  const longer = options.filter((option) => written.length >= 3 && option.startsWith(written));
  const meant =
    options.find((option) => isSlip(written, option)) ?? (longer.length === 1 && !elsewhere ? longer[0] : undefined);
  return meant === undefined ? undefined : { written, meant };
}

/** One cause of a refusal, on its line. `advice` is for when nothing more exact can be said. */
export function reportOf(subject: string, cause: RefusalCause, place: FieldPlace, advice?: string): Report {
  const { line, target, range, cell } = place;
  const key = String(cause.path.at(-1));
  const slip = slipIn(cause);
  const said = excerpt(cause.message.replace(GO_VALUE, "$1").replace(LONG_VALUE, ""), 400);
  const field = cause.path.length === 0 ? "" : `${cause.field}: `;
  const converts = target && (WANTS_A_STRING.test(cause.message) || WANTS_NO_STRING.test(cause.message));
  const hints = [
    slip && ` Did you mean "${slip.meant}"?`,
    advice,
    cause.elsewhere && ` The schema has ${cause.elsewhere}.`,
    converts && " Add a convert transform to the patch.",
    ADVICE.find(([pattern]) => pattern.test(field + cause.message))?.[1],
  ];
  const fixes = [
    ...(slip ? respell(line, slip.written, slip.meant) : []),
    ...(slip && cause.declared ? respell(target, slip.written, slip.meant, "[\\w-]") : []),
    ...(WANTS_A_STRING.test(cause.message) ? quoteScalar([line], key) : []),
    ...(WANTS_NO_STRING.test(cause.message) ? unquoteScalar(line, key) : []),
  ];
  const message = `${subject}: ${field}${sentence(said)}${hints.find(Boolean) || ""}`;
  return { severity: "error", message, range, cell, fixes };
}
