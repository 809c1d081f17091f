import { encodeBase64 } from "../../../kube/base64.ts";
import { timestamp } from "../../../kube/conditions.ts";
import { identityOf } from "../../../kube/identity.ts";
import { type Json, stringAt, valueAt } from "../../../kube/json.ts";
import { subjectOf } from "../../../kube/references/kinds.ts";
import { ACCOUNT, type Identifiers, prefixedId, uuidFrom } from "./identifiers.ts";

/** A field that needs a value. */
interface Field {
  readonly of: Identifiers;
  /** Its name, in lower-case words joined by spaces, and singular. */
  readonly name: string;
  readonly hex: string;
}

const byte = (hex: string, at: number): number => (Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16) % 250) + 2;

function maskOf({ object }: Identifiers, family: string, usual: number): number {
  const keys = [`${family}NetmaskLength`, "netmaskLength"];
  const asked = keys.map((key) => valueAt(object, "spec", "forProvider", key)).find((each) => typeof each === "number");
  return asked ?? usual + (/subnet/i.test(identityOf(object).kind) ? 8 : 0);
}

function cidr({ of, name, hex }: Field): string {
  if (/v6/.test(name)) {
    const mask = maskOf(of, "ipv6", 56);
    const prefix = valueAt(of.object, "spec", "forProvider", "assignGeneratedIpv6CidrBlock") ? "2001:db8" : "fd00:10";
    return `${mask < 32 ? "fd00" : prefix}${mask < 48 ? "" : `:1${hex.slice(0, 3)}`}::/${mask}`;
  }
  const mask = maskOf(of, "ipv4", 16);
  return `10.${mask < 16 ? 0 : byte(hex, 0)}.${mask < 24 ? 0 : byte(hex, 1)}.0/${mask}`;
}

const PORTS = [
  [/mysql|maria/i, 3306],
  [/redis|valkey|cache/i, 6379],
  [/mongo|docdb/i, 27017],
  [/postgres|sql|rds|database/i, 5432],
] as const;

function port({ of }: Field): number {
  const { apiVersion, kind } = identityOf(of.object);
  const hints = `${of.parameter("engine")} ${of.parameter("databaseVersion")} ${apiVersion} ${kind}`;
  return PORTS.find(([pattern]) => pattern.test(hints))?.[1] ?? 443;
}

const url = ({ of }: Field): string => `https://${of.host}`;
const isOwn = ({ of, name }: Field): boolean =>
  identityOf(of.object).kind.toLowerCase().endsWith(subjectOf(name).join("")) || !name.includes(" ");

/** By the end of the field's name. The first match counts. */
const BY_NAME: readonly (readonly [RegExp, (field: Field) => Json])[] = [
  [/^id$/, ({ of }) => of.id],
  [/\barn$/, (field) => (isOwn(field) ? field.of.arn : `${field.of.arn}/${subjectOf(field.name).join("-")}`)],
  [/\b(?:account|owner) id$|^account$|project number$/, () => ACCOUNT],
  [/^project(?: id)?$/, ({ of }) => of.project],
  [/\b(?:uu|gu|u)id$|(?:principal|client|tenant|object|subscription|application) id$/, ({ hex }) => uuidFrom(hex)],
  [/\bzone id$/, ({ hex }) => `Z${hex.slice(0, 13).toUpperCase()}`],
  [
    /\b(?:id|identifier)$/,
    (field) => (isOwn(field) ? field.of.externalName : prefixedId(subjectOf(field.name), field.hex)),
  ],
  [/\bcidr\b|\bip range$|address (?:prefix|space)$/, cidr],
  [/\bipv6(?: address)?$/, ({ hex }) => `2001:db8::1${hex.slice(0, 3)}`],
  [/(?:private|internal|cluster|pod) ip(?: address)?$/, ({ hex }) => `10.0.${byte(hex, 0)}.${byte(hex, 1)}`],
  [/\bip(?:v4)?(?: address)?$/, ({ hex }) => `203.0.113.${byte(hex, 0)}`],
  [/\b(?:url|uri|issuer|link)$/, url],
  [
    /\bendpoint$/,
    (field) =>
      /eks|aks|container|kubernetes/.test(stringAt(field.of.object, "apiVersion") ?? "") ? url(field) : field.of.host,
  ],
  [/\b(?:host|hostname|address|fqdn|dns|domain|server)(?: name)?$/, ({ of }) => of.host],
  [/\bport$/, port],
  [/\bemail$/, ({ of }) => `${of.externalName}@example.com`],
  [/\b(?:region|location)$/, ({ of }) => of.region],
  [/\b(?:zone|az)$/, ({ of, hex }) => of.region + "abc".charAt(byte(hex, 0) % 3)],
  [/\b(?:user ?name|user|login)$/, ({ of }) => of.parameter("username") ?? "admin"],
  [
    /\bkubeconfig$/,
    (field) => `apiVersion: v1\nkind: Config\nclusters:\n- name: default\n  cluster:\n    server: ${url(field)}\n`,
  ],
  [/\b(?:password|secret|token|key)$/, ({ hex }) => `invented-${hex.slice(0, 16)}`],
  [/\b(?:data|certificate|cert|crt|ca)$/, ({ hex }) => encodeBase64(`invented-${hex.slice(0, 16)}`)],
  [/\bnamespace$/, ({ of }) => identityOf(of.object).namespace || "default"],
  [/\bname$/, ({ of }) => of.parameter("name") ?? of.externalName],
  [/\bphase$/, () => "Running"],
  [
    /\b(?:state|status|health)$/,
    ({ of }) => (/^helm\./.test(identityOf(of.object).apiVersion) ? "deployed" : "available"),
  ],
  [/^api version$/, () => "example.com/v1"],
  [/\bversion\b/, ({ of }) => of.parameter("engineVersion") ?? of.parameter("version") ?? "1.0.0"],
  [/\b(?:time|timestamp|date|at)$/, () => timestamp(0)],
  [/\b(?:paused|suspended|disabled|degraded|stalled|terminating)$/, () => false],
  [
    /^(?:is|has|enable) |\b(?:enabled|ready|healthy|available|active|succeeded|completed?|synced|installed|initialized)$/,
    () => true,
  ],
  [/\b(?:count|size|replica|instance|number|generation|revision|capacity|storage|length|gb)$/, () => 1],
  [/\b(?:tag|label|annotation|output)(?: all)?$/, () => ({})],
];

const ruleFor = (words: readonly string[]): ((field: Field) => Json) | undefined =>
  BY_NAME.find(([pattern]) => pattern.test(words.join(" ")))?.[1];

/** Whether a field's name says what it holds. */
export const isTelling = (words: readonly string[]): boolean => ruleFor(words) !== undefined;

/** A value that suits a field's name. `purpose` tells apart the fields of one resource. */
export function plausibleValue(of: Identifiers, words: readonly string[], purpose: string): Json {
  const field = { of, name: words.join(" "), hex: of.hex(purpose) };
  const make = ruleFor(words);
  return make ? make(field) : `${words.join("-") || "value"}-${field.hex.slice(0, 8)}`;
}
