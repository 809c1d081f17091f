import { identityOf, qualifiedName } from "../../kube/identity.ts";
import { type Path, stringAt } from "../../kube/json.ts";
import { type MapNode, nearest, resolved, type YamlNode } from "../../kube/yaml/node.ts";
import { LAST_APPLIED } from "../server-fields.ts";
import { type Secret, secretsInLines } from "./secret-lines.ts";

/** What a file is, as far as that changes where its secrets are. */
export interface Hints {
  /** It holds function requests or responses, whose connection details and credentials are in base64. */
  readonly messages: boolean;
  /** Each of its objects is taken for a Secret, with or without a kind. */
  readonly credentials: boolean;
}

/** One line with a template action in it is code. A longer text with one may be a configuration file with a token. */
const TEMPLATED = /^(?=.*$)(?=.*\}\}).*\{\{-? *[.$a-z(]/;

function valuesOf(node: YamlNode | undefined, what: string, base64: boolean, seen = new Set<YamlNode>()): Secret[] {
  const found = node && resolved(node);
  if (!found || seen.has(found)) return [];
  seen.add(found);
  if (found.type === "list") return found.items.flatMap((item) => valuesOf(item, what, base64, seen));
  if (found.type === "map")
    return found.written.flatMap(([key, part]) => valuesOf(part, key === "<<" ? what : `${what}.${key}`, base64, seen));
  if (found.value === null || found.value === "" || TEMPLATED.test(String(found.value))) return [];
  const { start, end, value, style } = found;
  return [{ start, end, what, value: String(value), base64, quoted: style === "double" || typeof value !== "string" }];
}

function inSecret(node: MapNode): Secret[] {
  const title = `Secret ${qualifiedName(identityOf(node.value))}`.trim();
  const lastApplied = nearest(node, ["metadata", "annotations", LAST_APPLIED]);
  const sections = [...node.written, ...[...node.entries].map(([key, entry]) => [key, entry.node] as const)];
  return [
    ...sections.flatMap(([key, part]) =>
      key === "data" || key === "stringData" ? valuesOf(part, `${title}: ${key}`, key === "data") : [],
    ),
    ...valuesOf(lastApplied.exact ? lastApplied.node : undefined, `${title}: last-applied annotation`, false),
  ];
}

/** The secrets anywhere in a document. An alias is followed to its anchor, as that is where the text is. */
export function secretsInTree(text: string, root: YamlNode, hints: Hints): Secret[] {
  const secrets: Secret[][] = [];
  const visit = (node: YamlNode, path: Path, isSecret: boolean): void => {
    if (node.type === "scalar" && typeof node.value === "string" && node.value.includes("Secret")) {
      const isAnnotation =
        path.at(-1) === LAST_APPLIED && /"kind": ?"Secret"/.test(node.value) && /"(?:stringD|d)ata"/.test(node.value);
      if (isAnnotation) secrets.push(valuesOf(node, "a last-applied annotation that holds a Secret", false));
      else if (node.style === "literal") secrets.push(secretsInLines(text, node));
    }
    if (node.type === "list") for (const [i, item] of node.items.entries()) visit(item, [...path, i], isSecret);
    if (node.type !== "map") return;
    const kind = stringAt(node.value, "kind");
    if (kind === "Secret" || (isSecret && kind === undefined)) secrets.push(inSecret(node));
    for (const [key, part] of node.written) {
      const isDetails = key === "connectionDetails" && (hints.messages || path.at(-1) === "provider");
      const isCredentials = key === "data" && path.at(-1) === "credentialData";
      if (isDetails) secrets.push(valuesOf(part, "connectionDetails", hints.messages));
      else if (isCredentials) secrets.push(valuesOf(part, `credentials ${path.at(-2)}: data`, true));
      else visit(part, [...path, key], kind === "SecretList" && key === "items");
    }
  };
  visit(root, [], hints.credentials);
  return secrets.flat();
}
