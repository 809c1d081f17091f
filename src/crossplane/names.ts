import { sha1 } from "@noble/hashes/legacy.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { groupOf, type Identity } from "../kube/identity.ts";
import { groupKind, groupVersionKind, isSubdomain } from "../kube/metadata.ts";

export const sha256Hex = (text: string): string => bytesToHex(sha256(utf8ToBytes(text)));

/** A composed resource's name: the prefix, cut to fit in 63 characters, and a hash of the XR's UID and the key. */
export function hashedName(generateName: string, uid: string, key: string): string {
  const prefix = generateName.endsWith("-") ? generateName : `${generateName}-`;
  const fitting = prefix.length <= 51 ? prefix : `${prefix.slice(0, 50)}-`;
  return fitting + sha256Hex(uid + key).slice(0, 12);
}

/** Kubernetes' own way: five characters with no vowels, so that they spell nothing. */
export function randomName(generateName: string, random: () => number): string {
  const letter = (): string => "bcdfghjklmnpqrstvwxz2456789".charAt(random() % 27);
  return generateName.slice(0, 58) + Array.from({ length: 5 }, letter).join("");
}

export function isValidName({ apiVersion, kind, name }: Identity): boolean {
  const rbac = groupOf(apiVersion) === "rbac.authorization.k8s.io" && /^(?:Cluster)?Role(?:Binding)?$/.test(kind);
  return isSubdomain(rbac ? name.replaceAll(":", "") : name);
}

/** The UUIDv5 that `crossplane render` gives an XR. `incarnation` tells apart objects that reuse a name. */
export function derivedUid(identity: Identity, incarnation = 0): string {
  const name = `${groupVersionKind(identity)}\0${identity.namespace}\0${identity.name}${incarnation ? `\0${incarnation}` : ""}`;
  const hex = bytesToHex(sha1(utf8ToBytes("\0".repeat(16) + name)));
  const variant = "89ab".charAt(Number.parseInt(hex.charAt(16), 16) % 4);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-5${hex.slice(13, 16)}-${variant}${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

export const XR_MANAGER = "apiextensions.crossplane.io/composite";

export const COMPOSED_MANAGER = "apiextensions.crossplane.io/composed";
export const OPERATION_MANAGER = "ops.crossplane.io/operation/";

/** Each XR applies under a field manager of its own. */
export function composedManager(xr: Identity): string {
  return `${COMPOSED_MANAGER}/${sha256Hex(xr.name + groupKind(xr))}`;
}
