import { quote } from "../../kube/go-string.ts";
import { type Identity, identityOf } from "../../kube/identity.ts";
import { type JsonObject, objectAt, stringAt, valueAt, without, withValue } from "../../kube/json.ts";
import {
  controllerOf,
  isTerminating,
  labelsOf,
  ownersOf,
  stringMapAt,
  uidOf,
  withMetadata,
} from "../../kube/metadata.ts";
import { sortedEntries } from "../../kube/order.ts";
import { usageEnds } from "../../kube/usage.ts";
import { attempt, Failure, within } from "../failure.ts";
import { AVAILABLE } from "../readiness.ts";
import type { Requeue, Subject } from "../subject.ts";
import { annotationOf, COMPOSITE_LABEL } from "../xr.ts";
import { DELETION_ATTEMPT, IN_USE_LABEL } from "./in-use.ts";

const FINALIZER = "usage.apiextensions.crossplane.io";
const DETAILS = "crossplane.io/usage-details";
const WAIT_FOR_USER = 30;

/** What the Usage controller needs of its world, beside a client. */
export interface Protection {
  readonly pollInterval: number;
  usagesOf(used: JsonObject): readonly JsonObject[];
  /** `plural.group`. */
  resourceName(identity: Identity): string;
  /** Deletes the object a moment from now. */
  replay(used: Identity, propagation: "foreground" | "background"): void;
}

/** Writes the name of the first object that a selector matches. A name, once written, is never looked up again. */
async function resolve(usage: Subject, field: "of" | "by"): Promise<void> {
  const end = objectAt(usage.object, "spec", field);
  if ((field === "by" && end === undefined) || usageEnds(usage.object)[field]) return;
  const selector = objectAt(end, "resourceSelector");
  if (selector === undefined) throw new Failure("no selector defined for resolving");
  const own = identityOf(usage.object).namespace;
  const labels = stringMapAt(selector, "matchLabels");
  const listed = await within("cannot list resources matching labels", () =>
    usage.environment.client.list(identityOf(end), stringAt(selector, "namespace") ?? own, labels),
  );
  const owner = controllerOf(usage.object)?.uid;
  const found = listed.find(
    (each) => selector.matchControllerRef !== true || (owner && controllerOf(each)?.uid === owner),
  );
  if (found === undefined) {
    const pairs = sortedEntries(labels).map(([key, value]) => `${quote(key)}:${quote(value)}`);
    const also = listed.length > 0 ? " and with same controller reference" : "";
    throw new Failure(`no ${quote(identityOf(end).kind)} found matching labels: map[${pairs.join(" ")}]${also}`);
  }
  const { namespace, name } = identityOf(found);
  const elsewhere = field === "of" && own !== "" && namespace !== own;
  usage.object = withValue(usage.object, ["spec", field, "resourceRef"], { name, ...(elsewhere && { namespace }) });
  usage.save();
}

function details(usage: JsonObject): string {
  const { of, by } = usageEnds(usage);
  const namespace = stringAt(usage, "spec", "of", "resourceRef", "namespace");
  const uses =
    of && by && `${by.kind}/${by.name} uses ${of.kind}/${of.name}${namespace ? ` in namespace ${namespace}` : ""}`;
  return stringAt(usage, "spec", "reason") || (uses ?? "undefined");
}

/** A composed Usage outlives the resource that uses, so that deleting their XR keeps the order. */
async function finalize(usage: Subject, of: Identity, protection: Protection): Promise<Requeue> {
  const { client } = usage.environment;
  const { by } = usageEnds(usage.object);
  if (by && labelsOf(usage.object)[COMPOSITE_LABEL]) {
    const user = await attempt(() => client.getLive(by));
    if (user instanceof Failure) return usage.warn("GetUsingResource", user.within("cannot get using"));
    if (user) {
      const message = `Waiting for the using resource (which is a ${quote(by.kind)} named ${quote(by.name)}) to be deleted.`;
      usage.emit("Normal", "WaitingUsingDeleted", message);
      return WAIT_FOR_USER;
    }
  }
  const used = await attempt(() => client.getLive(of));
  if (used instanceof Failure) return usage.warn("GetUsedResource", used.within("cannot get used"));
  if (used && protection.usagesOf(used).length < 2)
    client.update(withMetadata(used, { labels: without(labelsOf(used), IN_USE_LABEL) }));
  const attempted = annotationOf(used, DELETION_ATTEMPT);
  if (attempted && valueAt(usage.object, "spec", "replayDeletion") === true)
    protection.replay(identityOf(used), attempted === "Foreground" ? "foreground" : "background");
  usage.setFinalizer(FINALIZER, false);
  return undefined;
}

/** One reconcile of a Usage. It watches nothing but the Usage, and its failures are events, never conditions. */
export async function reconcileUsage(usage: Subject, protection: Protection): Promise<Requeue> {
  const { client } = usage.environment;
  const existing = async (identity: Identity): Promise<JsonObject> => {
    const object = await client.getLive(identity);
    if (object) return object;
    throw new Failure(`${protection.resourceName(identity)} ${quote(identity.name)} not found`);
  };
  const before = usage.object;
  for (const field of ["of", "by"] as const) {
    const failure = await attempt(() => resolve(usage, field));
    const context = `cannot resolve selectors: cannot resolve selector at "spec.${field}.resourceSelector"`;
    if (failure) return usage.warn("ResolveSelectors", failure.within(context));
  }
  const { of, by } = usageEnds(usage.object);
  if (of === undefined) return undefined;
  if (isTerminating(usage.object)) return finalize(usage, of, protection);

  usage.setFinalizer(FINALIZER, true);
  usage.object = withValue(usage.object, ["metadata", "annotations", DETAILS], details(usage.object));
  usage.save();

  const used = await attempt(() => existing(of));
  if (used instanceof Failure) return usage.warn("GetUsedResource", used.within("cannot get used"));
  if (labelsOf(used)[IN_USE_LABEL] !== "true")
    client.update(withMetadata(used, { labels: { ...labelsOf(used), [IN_USE_LABEL]: "true" } }));

  const user = by && (await attempt(() => existing(by)));
  if (user instanceof Failure) return usage.warn("GetUsingResource", user.within("cannot get using"));
  if (user && !ownersOf(usage.object).some(({ uid }) => uid === uidOf(user))) {
    const { apiVersion, kind, name } = identityOf(user);
    const ownerReferences = [...ownersOf(usage.object), { apiVersion, kind, name, uid: uidOf(user) }];
    usage.object = withMetadata(usage.object, { ownerReferences });
    usage.save();
  }

  usage.mark(AVAILABLE);
  usage.saveStatus();
  if (usage.object !== before) usage.emit("Normal", "UsageConfigured", "Usage configured successfully.");
  return protection.pollInterval;
}
