import { COMPOSED_MANAGER } from "../../../crossplane/names.ts";
import type { Identity } from "../../../kube/identity.ts";
import { isObject, type JsonObject, jsonEqual, listAt, valueAt, without } from "../../../kube/json.ts";
import { groupKind, uidOf, withMetadata } from "../../../kube/metadata.ts";
import type { KindInfo } from "./catalog.ts";
import type { Answer, Kubernetes, Write } from "./kubernetes.ts";
import { mergePatch, sharing } from "./merge.ts";
import { normalised } from "./normalise.ts";
import { withoutRepeatedOperations } from "./operation-managers.ts";
import { Refused } from "./refused.ts";
import { contentOf, nextGeneration, storedObject, withStatusOf } from "./stored-object.ts";

/** Where a write goes. */
export interface Target {
  readonly identity: Identity;
  readonly info: KindInfo;
  readonly before?: JsonObject;
  /** The apiVersion that `before` was written at. */
  readonly storedAt?: string;
  /** Has the metadata that the store keeps: `before`, or what a new object gets. */
  readonly kept: JsonObject;
}

type Request = Pick<Write, "verb" | "manager" | "subresource" | "object">;

export const managersOf = (object: JsonObject | undefined): JsonObject[] =>
  listAt(object, "metadata", "managedFields").filter(isObject);

const withoutTimes = (object: JsonObject): JsonObject =>
  withMetadata(object, { managedFields: managersOf(object).map((entry) => without(entry, "time")) });

/**
 * A custom resource's status and spec are written apart, and only a rule at the top of its schema can relate them.
 * Without the other half a write is quicker, and its answer still holds after an edit to that half.
 */
function narrowed(target: Target, request: Request): [Target, Request] {
  const { info, before } = target;
  const related = info.checkedBy === "go-types" || listAt(info.schema, "x-kubernetes-validations").length > 0;
  if (before === undefined || !info.statusSubresource || related) return [target, request];
  const other = request.subresource ? "spec" : "status";
  // An apply is refused for an unknown field even in the half that it does not write.
  const object = request.verb === "apply" ? request.object : without(request.object, other);
  return [
    { ...target, before: without(before, other) },
    { ...request, object },
  ];
}

/** What each sort of write makes of an object. Nothing is stored here. */
export class Writes {
  /** The `Kind.group` of everything that went through Kubernetes' code. */
  readonly kinds = new Set<string>();
  readonly kubernetes: Kubernetes;
  private readonly now: () => number;

  constructor(kubernetes: Kubernetes, now: () => number) {
    this.kubernetes = kubernetes;
    this.now = now;
  }

  /** A client's request. Throws `Refused`. */
  checked(target: Target, request: Request): JsonObject {
    const { identity, info, before, kept } = target;
    const object = contentOf(request.object, identity);
    const keepsStatus = !request.subresource && (info.statusSubresource || info.native);
    const within = (whole: JsonObject): JsonObject => {
      if (request.subresource) return withStatusOf(contentOf(kept, identity), whole);
      return keepsStatus ? withStatusOf(whole, kept) : whole;
    };
    if (before && request.verb !== "apply" && jsonEqual(within(object), contentOf(before, identity))) return before;

    const answer = this.ask(...narrowed(target, { ...request, object }));
    if (answer?.refusal) throw new Refused(object, answer.refusal);
    // Until the binary has loaded the run is only provisional, and is played again.
    if (answer === undefined)
      return this.plain(target, within(request.verb === "apply" ? mergePatch(before, object) : object));

    // Crossplane removes this manager from a composed resource, so that a field which stops being desired can go.
    const managers = withoutRepeatedOperations(answer.managedFields ?? [], request.manager).filter(
      ({ manager }) => manager !== "before-first-apply" || !request.manager.startsWith(COMPOSED_MANAGER),
    );
    const converted = info.checkedBy === "go-types" && target.storedAt !== identity.apiVersion;
    const content =
      request.subresource || (keepsStatus && kept.status && !converted) ? within(answer.object) : answer.object;
    const after = storedObject(content, kept, valueAt(answer.object, "metadata", "generation"), managers);
    if (before === undefined) return after;
    const shared = sharing(before, after);
    return shared === before || jsonEqual(withoutTimes(shared), withoutTimes(before)) ? before : shared;
  }

  /** What a user gives to kubectl, with the status that the scenario gives it. Throws `Refused`. */
  submitted(target: Target, object: JsonObject): JsonObject {
    const created = this.checked(target, { verb: "submit", manager: "kubectl", object: without(object, "status") });
    return object.status ? this.plain({ ...target, kept: created }, withStatusOf(created, object)) : created;
  }

  /** An object that is there when the run starts, of which `applied` is what an earlier apply is taken to own. */
  appliedEarlier(target: Target, given: JsonObject, applied: JsonObject, manager: string): JsonObject {
    const answer = this.ask(target, { verb: "apply", manager, object: contentOf(applied, target.identity) });
    if (answer === undefined || answer.refusal) return this.plain(target, given);
    const { status = answer.object.status } = given;
    const annotated = withMetadata(answer.object, { annotations: valueAt(given, "metadata", "annotations") });
    const whole = this.plain(target, withStatusOf(annotated, { status: status ?? null }));
    return withMetadata(whole, { managedFields: answer.managedFields });
  }

  /** What the scenario says happened. The field manager is needed only when someone may lose a field by it. */
  stated(target: Target, object: JsonObject, manager: string): JsonObject {
    const { identity, info, before } = target;
    const after = this.plain(target, object);
    if (before === undefined || managersOf(before).length === 0) return after;
    const owned = (whole: JsonObject): JsonObject => (info.statusSubresource ? without(whole, "status") : whole);
    if (jsonEqual(owned(before), owned(after))) return after;
    const request = { verb: "overwrite", manager, object: contentOf(owned(after), identity) } as const;
    const answer = this.ask({ ...target, before: owned(before) }, request);
    if (answer === undefined || answer.refusal) return after;
    return sharing(before, withMetadata(after, { managedFields: answer.managedFields }));
  }

  private plain({ identity, info, before, kept }: Target, object: JsonObject): JsonObject {
    const content = normalised(contentOf(object, identity), identity, info);
    const after = storedObject(content, kept, nextGeneration(content, kept, info), managersOf(kept));
    return before ? sharing(before, after) : after;
  }

  private ask({ identity, info, before, storedAt, kept }: Target, request: Request): Answer | undefined {
    this.kinds.add(groupKind(identity));
    // The resourceVersion counts every write of the run, so with it no answer could be used twice.
    const live = before && {
      ...withMetadata(before, { resourceVersion: undefined, managedFields: undefined }),
      apiVersion: storedAt ?? identity.apiVersion,
    };
    const write = { ...request, live, uid: uidOf(kept), managedFields: managersOf(before) };
    return this.kubernetes.write(write, info, this.now());
  }
}
