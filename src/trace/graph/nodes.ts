import { conditionOf, EPOCH } from "../../kube/conditions.ts";
import { groupOf, type Identity, identityOf, qualifiedName } from "../../kube/identity.ts";
import { type JsonObject, objectAt, own, without, withValue } from "../../kube/json.ts";
import { isTerminating } from "../../kube/metadata.ts";
import type { Awaited, Withheld } from "../notes.ts";
import type { Invented } from "../providers.ts";
import type { Pass, Reconcile, Trace } from "../trace.ts";
import { type Change, exists, type Node } from "./graph.ts";

type Standing = Pick<Change, "state" | "why">;

interface Draft extends Node {
  role: Node["role"];
  kind: string;
  object?: JsonObject;
  range?: Node["range"];
  readonly reconciles: number[];
  readonly history: Change[];
}

const xrKey = ({ apiVersion, kind }: Pick<Identity, "apiVersion" | "kind">, name: string): string =>
  `${kind}.${groupOf(apiVersion)} ${name}`;

export const objectKey = (identity: Identity): string => xrKey(identity, qualifiedName(identity));

export const finalPasses = ({ steps }: Reconcile): Pass[] => steps.flatMap(({ passes }) => passes.slice(-1));

/** A name that is computed is noted as the expression that would give it. */
const PLAIN_NAME = /^\w[\w.:/-]*$/;

/** What is left out until something happens, as against what the XR's own spec switched off. */
export function awaitedResources(pass: Pass): Withheld[] {
  return (pass.notes?.withheld ?? []).filter(
    ({ block, name, switchedOff }) => block === "resource" && PLAIN_NAME.test(name) && !switchedOff,
  );
}

const isUp = (object: JsonObject | undefined): boolean =>
  ["Ready", "Succeeded"].some((type) => conditionOf(object, type)?.status === "True");

/** An XR may hear late that a resource is Ready, and of several at once. Their conditions have the true times. */
function readySince(object: JsonObject | undefined, after: number, before: number): number {
  const at = (Date.parse(conditionOf(object, "Ready")?.lastTransitionTime ?? "") - EPOCH) / 1000;
  return isUp(object) && at > after && at <= before ? at : before;
}

/** A provider reports this as an error, though it is only waiting. */
export const awaitsReference = (object: JsonObject): boolean =>
  conditionOf(object, "Synced")?.message?.startsWith("cannot resolve references") ?? false;

function standingOf(object: JsonObject, countsAsReady: boolean): Standing {
  if (isTerminating(object)) return { state: "deleting" };
  const synced = conditionOf(object, "Synced");
  if (synced?.status === "False" && !awaitsReference(object))
    return { state: "failed", why: synced.message ?? synced.reason };
  return { state: countsAsReady || isUp(object) ? "ready" : "unready" };
}

/** What a provider filled in would hide the selector that it came from. */
function unresolved(object: JsonObject, fields: Invented["fields"]): JsonObject {
  const keys = fields.flatMap(({ path: [part, , key] }) => (part === "spec" ? String(key) : []));
  const path = ["spec", "forProvider"];
  return keys.length > 0 ? withValue(object, path, without(objectAt(object, ...path) ?? {}, ...keys)) : object;
}

/** Follows every XR and its resources through the reconciles. */
export class Nodes {
  private readonly drafts: Draft[] = [];
  private readonly children = new Map<Node, Map<string, Draft>>();
  private readonly byObject = new Map<string, Draft>();
  private readonly xrs: Draft[] = [];
  /** Those that are left out until another resource is up. */
  private readonly awaited = new Set<Node>();

  constructor({ reconciles, providers }: Trace) {
    for (const [index, reconcile] of reconciles.entries()) this.follow(reconcile, index);
    for (const { object, fields } of providers?.invented ?? []) {
      const node = this.byObject.get(objectKey(object));
      if (node?.object) node.object = unresolved(node.object, fields);
    }
  }

  get all(): Node[] {
    return this.drafts.filter(
      (node) => this.awaited.has(node) || node.history.some(({ state }) => state !== "withheld"),
    );
  }

  xrOf(reconcile: number): Node | undefined {
    return this.xrs[reconcile];
  }

  child(xr: Node, name: string): Node | undefined {
    return this.children.get(xr)?.get(name);
  }

  required(xr: Node, object: JsonObject): Node | undefined {
    return this.child(xr, `\0${objectKey(identityOf(object))}`);
  }

  withIdentity(identity: Identity): Node | undefined {
    return this.byObject.get(objectKey(identity));
  }

  private add(id: string, role: Node["role"], name: string, parent?: Node): Draft {
    const draft = { id: `${parent?.id ?? ""}/${id}`, role, name, kind: "", parent, reconciles: [], history: [] };
    this.drafts.push(draft);
    return draft;
  }

  private follow(reconcile: Reconcile, index: number): void {
    const { composite, composed, error, applied, xrKind } = reconcile;
    const key = xrKey(xrKind, reconcile.xr);
    const xr = this.byObject.get(key) ?? this.add(key, "xr", reconcile.xr);
    this.byObject.set(key, xr);
    this.xrs[index] = xr;
    Object.assign(xr, { role: "xr", kind: xrKind.kind, object: composite ?? xr.object });
    xr.reconciles.push(index);
    const children = this.children.get(xr) ?? new Map<string, Draft>();
    this.children.set(xr, children);
    const child = (name: string, role: Node["role"] = "composed", id = name): Draft => {
      const draft = children.get(id) ?? this.add(id, role, name, xr);
      children.set(id, draft);
      return draft;
    };
    const passes = finalPasses(reconcile);
    const desired = passes.at(-1)?.response?.desired?.resources;
    const now = new Map<Draft, Standing>();
    now.set(
      xr,
      composite === null ? { state: "gone" } : error ? { state: "failed", why: error } : standingOf(composite, false),
    );

    for (const pass of passes) {
      for (const { name, waitsFor, cause, range } of awaitedResources(pass)) {
        const node = child(name);
        node.range ??= range;
        node.kind ||= identityOf(own(pass.request.desired?.resources, name)?.resource).kind;
        now.set(node, { state: "withheld", why: waitsFor[0]?.text });
        const isPending = ({ resource }: Awaited): boolean =>
          resource !== undefined && !isUp(own(composed, resource.name));
        if (cause !== "guard" || waitsFor.some(isPending)) this.awaited.add(node);
        else this.awaited.delete(node);
      }
      const { requiredResources = {}, extraResources = {} } = pass.request;
      for (const { items = [] } of [...Object.values(requiredResources), ...Object.values(extraResources)]) {
        for (const { resource: object = {} } of items) {
          const identity = identityOf(object);
          const node = child(qualifiedName(identity), "required", `\0${objectKey(identity)}`);
          now.set(Object.assign(node, { kind: identity.kind, object }), { state: "ready" });
        }
      }
    }
    for (const [name, outcome] of Object.entries(applied ?? {})) {
      if (outcome !== "invalid" || own(composed, name)) continue;
      const object = own(desired, name)?.resource;
      const node = Object.assign(child(name), { kind: identityOf(object).kind, object });
      now.set(node, { state: "failed", why: "The API server refused it." });
    }
    for (const [name, object] of Object.entries(composed)) {
      const node = child(name);
      if (node.object !== object) {
        const identity = identityOf(object);
        Object.assign(node, { kind: identity.kind, object });
        if (this.byObject.get(objectKey(identity))?.role !== "xr") this.byObject.set(objectKey(identity), node);
      }
      // With no verdict, as when the pipeline failed, the last one stands.
      const verdict =
        desired && !error ? own(desired, name)?.ready === "READY_TRUE" : node.history.at(-1)?.state === "ready";
      now.set(node, standingOf(object, verdict && node.role !== "xr"));
    }
    for (const { name, range } of passes.flatMap(({ notes }) => notes?.resources ?? [])) {
      const node = children.get(name);
      if (node && range) node.range = range;
    }
    for (const node of children.values()) {
      const last = node.history.at(-1);
      const isUnknown = node.role === "required" && (passes.length === 0 || error !== undefined);
      if (!now.has(node) && last && exists(last) && !isUnknown) now.set(node, { state: "gone" });
    }
    for (const [{ history, object }, standing] of now) {
      const last = history.at(-1);
      if (last?.state === standing.state && last.why === standing.why) continue;
      const at = last && standing.state === "ready" ? readySince(object, last.at, reconcile.at) : reconcile.at;
      history.push({ reconcile: index, at, ...standing });
    }
  }
}
