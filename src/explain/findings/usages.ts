import { displayName, identityOf, type Kind } from "../../kube/identity.ts";
import { type JsonObject, valueAt } from "../../kube/json.ts";
import { builtInKind } from "../../kube/kinds.ts";
import { defines, definitionsOf, isCrd } from "../../kube/schema/definition.ts";
import { isUsage, usageEnds } from "../../kube/usage.ts";
import { withoutWebhook } from "../../trace/teardown.ts";
import { type Evidence, earlierThan, writerOf } from "../evidence.ts";
import { placeOfObject } from "../object-place.ts";
import { lasting, type Occurrence, once, type Report } from "../occurrence.ts";
import { excerpt, sentence } from "../wording.ts";

const IN_USE = /This resource is in-use by .*/s;

function isClusterScoped({ scenario }: Evidence, kind: Kind): boolean {
  const definitions = [...scenario.xrds, ...scenario.required.filter(({ object }) => isCrd(object))];
  const definition = definitions.find(({ object }) => defines(object, kind));
  return (definition ? definitionsOf(definition.object)[0] : builtInKind(kind))?.namespaced === false;
}

/** The rules of a Usage's CRD that people trip over. The CRD itself is not built in. */
function brokenRule(usage: JsonObject): string | undefined {
  const has = (...path: string[]): boolean => valueAt(usage, "spec", ...path) !== undefined;
  if (has("by")) return undefined;
  if (!has("reason")) return 'either "spec.by" or "spec.reason" must be specified';
  return has("of", "resourceRef", "namespace") || has("of", "resourceSelector", "namespace")
    ? 'it needs "spec.by" to reach into another namespace'
    : undefined;
}

/** Usages that protect nothing. Neither kind of fault shows in a condition. */
export function* usageProblems(evidence: Evidence): Generator<Occurrence> {
  for (const { object, error } of evidence.trace.supporting ?? []) {
    const usage = identityOf(object);
    if (!isUsage(usage)) continue;
    const rule = brokenRule(object);
    if (rule !== undefined) {
      const message = `A cluster refuses ${displayName(usage)}: ${rule}.`;
      yield lasting(message, () => ({ severity: "error", message, ...placeOfObject(evidence, usage, ["spec"]) }));
      continue;
    }
    const { of } = usageEnds(object);
    const fault =
      error !== undefined
        ? `is not Ready, and only an event says why: ${sentence(excerpt(error, 400))}`
        : of?.namespace && isClusterScoped(evidence, of)
          ? `is Ready, yet does not protect ${of.kind} ${of.name}: that kind is cluster-scoped, and a Usage is looked up by namespace. Use a ClusterUsage.`
          : undefined;
    if (fault === undefined) continue;
    const message = `${displayName(usage)} ${fault}`;
    const path = ["spec", /cannot get using|spec\.by/.test(error ?? "") ? "by" : "of"];
    yield lasting(message, () => ({ severity: "warning", message, ...placeOfObject(evidence, usage, path) }));
  }
}

/** Deletions that were refused, or that never end. */
export function* blockedDeletions(evidence: Evidence): Generator<Occurrence> {
  const { trace, scenario, reconciles } = evidence;
  for (const { object, reason } of trace.stuck ?? []) {
    const message = `${displayName(object)} is not deleted by the end: ${sentence(withoutWebhook(reason))}`;
    yield lasting(message, () => ({ severity: "warning", message, ...placeOfObject(evidence, object, []) }));
  }
  for (const run of reconciles) {
    const { reconcile, lane, index, standing } = run;
    const [, name] = /cannot delete composed resource "(.*?)"/.exec(reconcile.error ?? "") ?? [];
    const [refusal] = IN_USE.exec(reconcile.error ?? "") ?? [];
    if (name === undefined || refusal === undefined) continue;
    const message = `${lane} no longer desires "${name}", and cannot delete it: ${refusal} Crossplane retries with no sign on the XR, and applies nothing meanwhile. Drop the Usage too, with the resource that uses it.`;
    const range = () => [...earlierThan(run)].map((earlier) => writerOf(earlier, name).range).find(Boolean);
    const report = (): Report => ({ severity: "error", message, range: range(), cell: { reconcile: index } });
    yield { key: message, standing, report };
  }
  for (const { type, object, refused, index } of trace.timeline ?? []) {
    if (type !== "delete" || object === undefined || refused === undefined || index === undefined) continue;
    const message = `The API server refuses to delete ${displayName(object)}: ${withoutWebhook(refused)}`;
    yield once({ severity: "info", message, range: scenario.settings.timeline[index]?.range });
  }
}
