import { type JsonObject, stringAt } from "../kube/json.ts";

/** Finds a few fields of a manifest without parsing it: for one that does not parse, or is too large to parse unasked. */

function scalar(text: string, indent: string, key: string): string | undefined {
  const value = new RegExp(`^${indent}"?${key}"?: *(.+)`, "m").exec(text)?.[1];
  return value?.replace(/ +#.*/, "").replaceAll(/^["']|["']?,?\s*$/g, "");
}

/** The lines under a key. */
function block(text: string, indent: string, key: string): string {
  const start = new RegExp(`^(${indent})"?${key}"?:`, "m").exec(text);
  if (!start) return "";
  const rest = text.slice(start.index + start[0].length, start.index + 4000);
  const end = rest.search(new RegExp(`\\n {0,${start[1]?.length}}[\\w"]`));
  return (end === -1 ? rest : rest.slice(0, end)).replace(
    /^ *\{(.*)\}/,
    (_, flow) => `\n ${flow.replaceAll(",", "\n")}`,
  );
}

function fields(text: string, indent: string, keys: readonly string[]): JsonObject {
  return Object.fromEntries(keys.map((key) => [key, scalar(text, indent, key) ?? null]));
}

const INNER = " +";
const OF_SPEC = " {1,4}";

/** An object with only the fields that say what the manifest is and what it is for. */
export function skim(text: string): JsonObject {
  const top = text.startsWith("{") ? " {0,4}" : "";
  const type = fields(text, top, ["apiVersion", "kind"]);
  const metadata = fields(block(text, top, "metadata"), INNER, ["name", "namespace"]);
  if (type.kind === "Composition") {
    const compositeTypeRef = fields(block(text, OF_SPEC, "compositeTypeRef"), INNER, ["apiVersion", "kind"]);
    return { ...type, metadata, spec: { compositeTypeRef } };
  }
  if (!String(type.kind).endsWith("ResourceDefinition")) return { ...type, metadata };
  const spec = text.slice(Math.max(0, text.search(/^spec:/m)));
  const names = (key: string): JsonObject => fields(block(spec, OF_SPEC, key), INNER, ["kind"]);
  const claimNames = type.kind === "CustomResourceDefinition" ? null : names("claimNames");
  return { ...type, metadata, spec: { ...fields(spec, OF_SPEC, ["group"]), names: names("names"), claimNames } };
}

export interface CrdHeading {
  readonly name: string;
  readonly group: string;
  readonly kind: string;
}

export const CRD_KIND = /^kind: *["']?CustomResourceDefinition\b/m;

export function crdHeading(crd: JsonObject): CrdHeading | undefined {
  const [group, kind] = [stringAt(crd, "spec", "group"), stringAt(crd, "spec", "names", "kind")];
  const isCrd = crd.kind === "CustomResourceDefinition" && group && kind;
  return isCrd ? { name: stringAt(crd, "metadata", "name") ?? "", group, kind } : undefined;
}

/** What a YAML document defines, if it is a CRD. */
export function skimCrd(text: string): CrdHeading | undefined {
  return CRD_KIND.test(text) ? crdHeading(skim(text)) : undefined;
}

/** The words of a text that could be kinds. */
export function kindWords(text: string): Set<string> {
  return new Set(text.match(/\b[A-Z][A-Za-z0-9]*/g));
}
