import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { bytesOf } from "../../kube/go-string.ts";
import { type Identity, identityOf } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import type { Input } from "./input.ts";

const V1 = "apiextensions.crossplane.io/v1beta1";
const V2 = "protection.crossplane.io/v1beta1";
const MAX_NAME = 63;

export function isUsage(object: JsonObject | undefined, { usageVersion }: Input): boolean {
  const { apiVersion, kind } = identityOf(object);
  if (usageVersion === "v1") return apiVersion === V1 && kind === "Usage";
  return apiVersion === V2 && (kind === "Usage" || kind === "ClusterUsage");
}

/** The Usage that keeps `of` from being deleted before `by`. */
export function usageOf(of: Identity, by: Identity, { usageVersion, replayDeletion = false }: Input): JsonObject {
  const name = usageName(`${by.kind}-${by.name}-${of.kind}-${of.name}`.toLowerCase());
  const spec = { by: reference(by), of: reference(of), reason: "dependency", replayDeletion };
  if (usageVersion === "v1") return { apiVersion: V1, kind: "Usage", metadata: { name }, spec };
  if (of.namespace === "") return { apiVersion: V2, kind: "ClusterUsage", metadata: { name }, spec };
  return { apiVersion: V2, kind: "Usage", metadata: { name, namespace: of.namespace }, spec };
}

function reference({ apiVersion, kind, name }: Identity): JsonObject {
  return { apiVersion, kind, resourceRef: { name } };
}

function usageName(base: string): string {
  const suffix = `${bytesToHex(sha256(bytesOf(base))).slice(0, 6)}-dependency`;
  const room = MAX_NAME - suffix.length - 1;
  return `${base.length <= room ? base : base.slice(0, room).replace(/-$/, "")}-${suffix}`;
}
