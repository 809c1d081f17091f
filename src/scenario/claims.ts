import { groupOf, type Identity, identityOf } from "../kube/identity.ts";
import { type JsonObject, objectAt, stringAt, without } from "../kube/json.ts";
import type { SourceDocument } from "../kube/source.ts";
import { typeOf } from "./objects.ts";
import type { TimelineEvent } from "./scenario.ts";

/** The kind of XR for each `Kind.group` of claim. Only an XRD can tell that a kind is a claim. */
export type ClaimKinds = ReadonlyMap<string, string>;

export function claimKinds(xrds: readonly SourceDocument[]): ClaimKinds {
  return new Map(
    xrds.flatMap(({ object }) => {
      const [claim, kind] = ["claimNames", "names"].map((key) => stringAt(object, "spec", key, "kind"));
      return claim && kind ? [[`${claim}.${stringAt(object, "spec", "group")}`, kind]] : [];
    }),
  );
}

/** The `Kind.group` of the XR that an object is, or is a claim of. */
export function compositeType({ object }: SourceDocument, claims: ClaimKinds): string {
  const kind = claims.get(typeOf(object));
  return kind === undefined ? typeOf(object) : `${kind}.${groupOf(identityOf(object).apiVersion)}`;
}

/** Five characters of the alphabet that Kubernetes draws from, the same on every run. */
function suffixFor(seed: string): string {
  const alphabet = "bcdfghjklmnpqrstvwxz2456789";
  let hash = 0x811c9dc5;
  for (let i = 0; i < seed.length; i++) hash = Math.imul(hash ^ seed.charCodeAt(i), 0x01000193) >>> 0;
  return Array.from({ length: 5 }, (_, i) => alphabet[Math.floor(hash / alphabet.length ** i) % alphabet.length]).join(
    "",
  );
}

function unreserved(record: JsonObject = {}): JsonObject {
  return Object.fromEntries(
    Object.entries(record).filter(([key]) => !/^[^/]*(?:kubernetes|k8s)\.io(?:\/|$)/.test(key)),
  );
}

function claimKey({ kind, namespace, name }: Identity): string {
  return `${kind}/${namespace || "default"}/${name}`;
}

/** Turns claims into their XRs, and remembers each XR's name for later events about the claim. */
export class Claims {
  private readonly kinds: ClaimKinds;
  private readonly names = new Map<string, string>();

  constructor(kinds: ClaimKinds) {
    this.kinds = kinds;
  }

  private xrIdentity(claim: Identity, wantedName?: string): Identity | undefined {
    const kind = this.kinds.get(typeOf({ apiVersion: claim.apiVersion, kind: claim.kind }));
    if (kind === undefined) return undefined;
    const key = claimKey(claim);
    const name = wantedName ?? this.names.get(key) ?? `${claim.name.slice(0, 57)}-${suffixFor(key)}`;
    this.names.set(key, name);
    return { apiVersion: claim.apiVersion, kind, namespace: "", name };
  }

  /** Any document that is not a claim comes back as it is. */
  toXr(document: SourceDocument): SourceDocument {
    const { object } = document;
    const claim = identityOf(object);
    const xr = this.xrIdentity(claim, stringAt(object, "spec", "resourceRef", "name"));
    if (!xr) return document;
    const namespace = claim.namespace || "default";
    const annotations = unreserved(objectAt(object, "metadata", "annotations"));
    const labels = {
      ...unreserved(objectAt(object, "metadata", "labels")),
      "crossplane.io/claim-name": claim.name,
      "crossplane.io/claim-namespace": namespace,
    };
    const spec = {
      ...without(objectAt(object, "spec") ?? {}, "resourceRef", "compositeDeletePolicy", "writeConnectionSecretToRef"),
      claimRef: { ...claim, namespace },
    };
    const metadata = { name: xr.name, labels, ...(Object.keys(annotations).length > 0 ? { annotations } : {}) };
    return { ...document, object: { apiVersion: xr.apiVersion, kind: xr.kind, metadata, spec } };
  }

  /** An edit or deletion of a claim reaches its XR. */
  toXrEvent(event: TimelineEvent): TimelineEvent {
    if (event.type === "apply") return { ...event, document: this.toXr(event.document) };
    return event.type === "delete" ? { ...event, object: this.xrIdentity(event.object) ?? event.object } : event;
  }
}
