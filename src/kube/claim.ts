import { type Identity, identityOf } from "./identity.ts";
import { type JsonObject, objectAt, stringAt, without } from "./json.ts";

/** Five characters of the alphabet that Kubernetes draws from, the same on every run. */
export function suffixFor(seed: string): string {
  const alphabet = "bcdfghjklmnpqrstvwxz2456789";
  let hash = 0x811c9dc5;
  for (let i = 0; i < seed.length; i++) hash = Math.imul(hash ^ seed.charCodeAt(i), 0x01000193) >>> 0;
  return Array.from({ length: 5 }, (_, i) => alphabet[Math.floor(hash / alphabet.length ** i) % alphabet.length]).join(
    "",
  );
}

function placed(claim: JsonObject): Identity {
  const identity = identityOf(claim);
  return { ...identity, namespace: identity.namespace || "default" };
}

/** The name that a claim gives its XR, or else one that Crossplane could have generated. */
export function xrNameOfClaim(claim: JsonObject): string {
  const { kind, namespace, name } = placed(claim);
  return (
    stringAt(claim, "spec", "resourceRef", "name") ??
    `${name.slice(0, 57)}-${suffixFor(`${kind}/${namespace}/${name}`)}`
  );
}

function unreserved(record: JsonObject = {}): JsonObject {
  return Object.fromEntries(
    Object.entries(record).filter(([key]) => !/^[^/]*(?:kubernetes|k8s)\.io(?:\/|$)/.test(key)),
  );
}

/** The XR that a claim asks for. */
export function xrOfClaim(claim: JsonObject, { apiVersion, kind, name }: Omit<Identity, "namespace">): JsonObject {
  const claimRef = { ...placed(claim) };
  const annotations = unreserved(objectAt(claim, "metadata", "annotations"));
  const labels = {
    ...unreserved(objectAt(claim, "metadata", "labels")),
    "crossplane.io/claim-name": claimRef.name,
    "crossplane.io/claim-namespace": claimRef.namespace,
  };
  const spec = without(
    objectAt(claim, "spec") ?? {},
    "resourceRef",
    "compositeDeletePolicy",
    "writeConnectionSecretToRef",
  );
  const metadata = { name, labels, ...(Object.keys(annotations).length > 0 && { annotations }) };
  return { apiVersion, kind, metadata, spec: { ...spec, claimRef } };
}

/** The claim that an XR is bound to. */
export function claimOfXr(xr: JsonObject | undefined): Identity | undefined {
  const ref = objectAt(xr, "spec", "claimRef");
  return ref && identityOf({ ...ref, metadata: ref });
}
