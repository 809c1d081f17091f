import { decodeBase64, encodeBase64 } from "../../../kube/base64.ts";
import { quote } from "../../../kube/go-string.ts";
import { isObject, type JsonObject, setOwn } from "../../../kube/json.ts";
import { sortedEntries } from "../../../kube/order.ts";
import { goTypeOf } from "../../sdk/go-value.ts";
import { type Evaluation, warn } from "../evaluation.ts";
import { checkGrammar, Failure, type Fault, fail, failOn, placeless } from "../failure.ts";
import { requiredAttribute } from "../language/grammar.ts";
import type { Attribute, Block } from "../language/messages.ts";
import type { Scope } from "../scope.ts";
import { defer, isIncomplete, omit, type Subject } from "./defer.ts";
import { open } from "./open.ts";

export const INFINITY = "cannot serialize infinity as JSON";

export function runComposite(evaluation: Evaluation, scope: Scope, block: Block): void {
  checkGrammar(block);
  const body = requiredAttribute(block, "body");
  const opened = open(evaluation, scope, block, { attributes: [body] });
  if (block.label !== "status" && block.label !== "connection") {
    throw new Failure([placeless(`invalid composite label: ${block.label}`, block.header)]);
  }
  const subject = { type: `composite-${block.label}`, name: "", block, opened };
  const outcome = opened.outcomeOf(body);
  if (isIncomplete(outcome)) {
    defer(evaluation, subject, body, outcome);
    return;
  }

  const { value } = outcome;
  if (value === null) return;
  if (value === undefined) fail(`error marshaling cty value: ${INFINITY}`, body.valueRange);
  if (!isObject(value)) {
    const kind = Array.isArray(value) ? "array" : typeof value === "boolean" ? "bool" : typeof value;
    const cause = `json: cannot unmarshal ${kind} into Go value of type map[string]interface {}`;
    fail(`error unmarshaling cty value: ${cause}`, body.valueRange);
  }
  if (block.label === "status") evaluation.statuses.push({ value, range: body.valueRange });
  else addConnectionDetails(evaluation, subject, body, value);
}

function addConnectionDetails(evaluation: Evaluation, subject: Subject, body: Attribute, details: JsonObject): void {
  const range = body.valueRange;
  const value: JsonObject = {};
  const faults: Fault[] = [];
  const badSecrets: string[] = [];
  for (const [name, text] of sortedEntries(details)) {
    if (typeof text !== "string") {
      faults.push(placeless(`connection key ${quote(name)} was not a string, got ${goTypeOf(text)}`, range));
      continue;
    }
    const { bytes } = decodeBase64(text);
    if (bytes) {
      setOwn(value, name, encodeBase64(bytes));
      continue;
    }
    const summary = `connection secret key ${quote(name)} not in base64 format`;
    evaluation.discards.push({ type: subject.type, name, reason: "bad-secret", range, lines: [summary] });
    warn(evaluation, [{ summary, detail: "" }]);
    badSecrets.push(name);
  }
  failOn(faults);
  if (badSecrets.length === 0) evaluation.connections.push({ value, range });
  else {
    const problem = "A connection value must be base64: wrap it in base64encode().";
    omit(evaluation, subject, body, { missing: badSecrets.map((text) => ({ text, range, problem })) });
  }
}
