import { type JsonObject, stringAt } from "./json.ts";

export interface Kind {
  readonly apiVersion: string;
  readonly kind: string;
}

export interface Identity extends Kind {
  /** Empty for an object without one. */
  readonly namespace: string;
  readonly name: string;
}

export function identityOf(object: JsonObject | undefined): Identity {
  return {
    apiVersion: stringAt(object, "apiVersion") ?? "",
    kind: stringAt(object, "kind") ?? "",
    namespace: stringAt(object, "metadata", "namespace") ?? "",
    name: stringAt(object, "metadata", "name") ?? "",
  };
}

/** The core group is the empty string. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

export function versionOf(apiVersion: string): string {
  return apiVersion.slice(apiVersion.indexOf("/") + 1);
}

/** `namespace/name`, or `name`. */
export function qualifiedName({ namespace, name }: Pick<Identity, "namespace" | "name">): string {
  return namespace ? `${namespace}/${name}` : name;
}

/** `Kind namespace/name`, or `Kind name`. */
export function displayName(identity: Identity): string {
  return `${identity.kind} ${qualifiedName(identity)}`;
}
