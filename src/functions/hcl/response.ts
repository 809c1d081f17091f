import { create } from "@bufbuild/protobuf";
import { decodeBase64 } from "../../kube/base64.ts";
import { mapValues } from "../../kube/json.ts";
import { compareBytes } from "../../kube/order.ts";
import {
  RequirementsSchema,
  ResourceSchema,
  type RunFunctionRequest,
  type RunFunctionResponse,
  Severity,
  StateSchema,
  Status,
} from "../../protocol/messages.ts";
import { setDesiredResources } from "../sdk/desired.ts";
import { addCondition, addResult, startResponse } from "../sdk/response.ts";
import type { Discard, Evaluation } from "./evaluation.ts";
import type { Diagnostic } from "./language/messages.ts";
import { spanOf } from "./language/range.ts";
import { unify } from "./unify.ts";

const NAMED_DISCARDS = 3;

export function respond(request: RunFunctionRequest, evaluation: Evaluation): RunFunctionResponse {
  const response = startResponse(request);
  const { statuses, connections, contexts, requirements } = evaluation;
  setDesiredResources(response, evaluation.resources);

  // Whatever earlier steps desired of the XR is replaced, not merged.
  if (statuses.length > 0 || connections.length > 0) {
    const composite = create(ResourceSchema);
    if (statuses.length > 0) composite.resource = { status: unify("composite status", statuses) };
    composite.connectionDetails = mapValues(
      unify("composite connection", connections),
      (text) => decodeBase64(String(text)).bytes ?? new Uint8Array(),
    );
    response.desired = { ...(response.desired ?? create(StateSchema)), composite };
  }
  if (contexts.length > 0) response.context = { ...response.context, ...unify("context", contexts) };
  if (requirements.size > 0) {
    const extraResources = Object.fromEntries([...requirements].map(([name, { selector }]) => [name, selector]));
    response.requirements = { ...create(RequirementsSchema), extraResources };
  }

  reportDiscards(response, evaluation.discards);
  reportWarnings(response, evaluation.warnings);
  addResult(response, Severity.NORMAL, "hcl module executed successfully");
  return response;
}

function reportDiscards(response: RunFunctionResponse, discards: readonly Discard[]): void {
  for (const { range, type, name, reason, lines } of discards) {
    addResult(response, Severity.WARNING, [`${range}:discarded ${type} ${name}`, ...lines].join("\n"), { reason });
  }
  const named = discards.slice(0, NAMED_DISCARDS).map(({ type, name }) => `${type} ${name}`);
  const more = discards.length > NAMED_DISCARDS ? ` and ${discards.length - NAMED_DISCARDS} more items` : "";
  addCondition(response, {
    type: "FullyResolved",
    ...(discards.length === 0
      ? { status: Status.CONDITION_TRUE, reason: "AllItemsProcessed", message: "all items complete" }
      : {
          status: Status.CONDITION_FALSE,
          reason: "IncompleteItemsPresent",
          message: `${named.join(", ")}${more} incomplete`,
        }),
  });
}

function reportWarnings(response: RunFunctionResponse, warnings: readonly Diagnostic[]): void {
  const unique = new Map(warnings.map(({ subject, summary }) => [`${subject ?? "<nil>"}: ${summary}`, subject]));
  const lines = [...unique]
    .map(([text, subject]) => ({ text, ...spanOf(subject ?? "") }))
    .sort((a, b) => compareBytes(a.file, b.file) || a.line - b.line || a.column - b.column)
    .map(({ text }) => text);
  const list = lines.join("; ");
  const isClean = lines.length === 0;
  const result = isClean ? "no warnings" : `warnings: [${list}]`;
  addResult(response, isClean ? Severity.NORMAL : Severity.WARNING, result, { reason: "HclDiagnostics" });
  addCondition(response, {
    type: "HclDiagnostics",
    status: isClean ? Status.CONDITION_TRUE : Status.CONDITION_FALSE,
    reason: "Eval",
    message: `hcl.Diagnostics contains ${isClean ? "no warnings" : `${lines.length} warnings; ${list}`}`,
  });
}
