import { identityOf, qualifiedName } from "../../kube/identity.ts";
import { type Path, stringAt } from "../../kube/json.ts";
import { type MapNode, nearest, resolved, type ScalarNode, type YamlNode } from "../../kube/yaml/node.ts";
import { LAST_APPLIED } from "../server-fields.ts";
import { type Secret, shifted } from "./secret.ts";
import { secretsInLines } from "./secret-lines.ts";
import { literalsInCode, literalsInTemplate } from "./secret-literals.ts";

/** What a file is, as far as that changes where its secrets are. */
export interface Hints {
  /** It holds function requests or responses, whose connection details and credentials are in base64. */
  readonly messages: boolean;
  /** Each of its objects is taken for a Secret, with or without a kind. */
  readonly credentials: boolean;
}

const KUBECONFIG_LOGIN = /^(?:password|client-key-data|client-secret|(?:\w+-)?token)$/;

/** One line with a template action in it is code. A longer text with one may be a configuration file with a token. */
const TEMPLATED = /^(?=.*$)(?=.*\}\}).*\{\{-? *[.$a-z(]/;

/** Secrets at offsets of a string's value. Where escapes make those differ from the file's, their copies find them. */
function byCopies(secrets: readonly Secret[], { start, end, style }: ScalarNode, value: string): Secret[] {
  const quote = style === "plain" ? 0 : 1;
  if (style === "literal" || style === "folded" || end - start !== value.length + 2 * quote)
    return secrets.map((secret) => ({ ...secret, start, end: start }));
  return secrets.map((secret) => shifted(secret, start + quote));
}

function inlined(code: string): Secret[] {
  const hasExpressions = /^[ \t]*(?:data|stringData)\s*[:=]\s*\{[ \t]*$/m.test(code) && !code.includes("{{");
  return [...(hasExpressions ? [] : secretsInLines(code, { start: 0, end: code.length })), ...literalsInCode(code)];
}

function valuesOf(node: YamlNode | undefined, what: string, base64: boolean, seen = new Set<YamlNode>()): Secret[] {
  const found = node && resolved(node);
  if (!found || seen.has(found)) return [];
  seen.add(found);
  if (found.type === "list") return found.items.flatMap((item) => valuesOf(item, what, base64, seen));
  if (found.type === "map")
    return found.written.flatMap(([key, part]) => valuesOf(part, key === "<<" ? what : `${what}.${key}`, base64, seen));
  if (found.value === null || found.value === "") return [];
  const { start, end, value, style } = found;
  if (TEMPLATED.test(String(value)))
    return byCopies(literalsInTemplate(String(value), 0, { what, base64 }), found, String(value));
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
      else if (node.style === "literal")
        secrets.push(inlined(text.slice(node.start, node.end)).map((secret) => shifted(secret, node.start)));
      else if (node.value.includes("\n")) secrets.push(byCopies(inlined(node.value), node, node.value));
    }
    if (node.type === "list") for (const [i, item] of node.items.entries()) visit(item, [...path, i], isSecret);
    if (node.type !== "map") return;
    const kind = stringAt(node.value, "kind");
    if (
      kind === "Secret" ||
      (hints.messages && kind === "CompositeConnectionDetails") ||
      (isSecret && kind === undefined)
    )
      secrets.push(inSecret(node));
    for (const [key, part] of node.written) {
      const isDetails = key === "connectionDetails" && (hints.messages || path.at(-1) === "provider");
      const isCredentials = key === "data" && path.at(-1) === "credentialData";
      const isLogin = path[0] === "users" && path[2] === "user" && KUBECONFIG_LOGIN.test(key);
      if (isLogin) secrets.push(valuesOf(part, `kubeconfig: ${key}`, key.endsWith("-data")));
      else if (isDetails) secrets.push(valuesOf(part, "connectionDetails", hints.messages));
      else if (isCredentials) secrets.push(valuesOf(part, `credentials ${path.at(-2)}: data`, true));
      else visit(part, [...path, key], kind === "SecretList" && key === "items");
    }
  };
  visit(root, [], hints.credentials);
  return secrets.flat();
}
