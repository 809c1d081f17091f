import { sha256Hex } from "../../../crossplane/names.ts";
import { annotationOf } from "../../../crossplane/xr.ts";
import { groupOf, identityOf } from "../../../kube/identity.ts";
import { type JsonObject, stringAt } from "../../../kube/json.ts";
import { pluralOf } from "../../../kube/kinds.ts";
import { groupKind } from "../../../kube/metadata.ts";
import { wordsOf } from "../../../kube/words.ts";

export const EXTERNAL_NAME = "crossplane.io/external-name";
export const ACCOUNT = "123456789012";

/** By kind in lower case, where EC2's prefix is not the kind's initials. */
const EC2_PREFIXES = new Map(
  Object.entries({
    vpc: "vpc",
    subnet: "subnet",
    internetgateway: "igw",
    egressonlyinternetgateway: "eigw",
    natgateway: "nat",
    eip: "eipalloc",
    allocation: "eipalloc",
    routetable: "rtb",
    routetableassociation: "rtbassoc",
    securitygroup: "sg",
    transitgateway: "tgw",
    transitgatewayvpcattachment: "tgw-attach",
    vpcendpoint: "vpce",
    networkinterface: "eni",
    networkacl: "acl",
    vpcipam: "ipam",
    vpcipampool: "ipam-pool",
    vpcipamscope: "ipam-scope",
    ipampool: "ipam-pool",
  }),
);

/** `service Kind`, for the kinds that AWS knows only by their ARN. */
const KNOWN_BY_ARN =
  /^(?:iam (?:Policy|OpenIDConnectProvider)|sns Topic|acm Certificate|secretsmanager Secret|sfn StateMachine|elbv2 \w+)$/;

export function uuidFrom(hex: string): string {
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

/** An id in EC2's style, for the thing that these words name. */
export function prefixedId(words: readonly string[], hex: string): string {
  const known = words.map((_, i) => EC2_PREFIXES.get(words.slice(i).join(""))).find(Boolean);
  const initials = words.length > 1 ? words.map((word) => word.charAt(0)).join("") : words.join("");
  return `${known ?? (initials || "id")}-0${hex.slice(0, 16)}`;
}

/** The names that a cloud gives a resource. They depend only on its identity and spec, so every run has the same. */
export class Identifiers {
  readonly object: JsonObject;
  readonly cloud: "aws" | "azure" | "gcp" | undefined;
  readonly region: string;
  private readonly service: string;
  private readonly kind: string;
  private readonly seed: string;

  constructor(object: JsonObject) {
    const identity = identityOf(object);
    const labels = groupOf(identity.apiVersion).split(".");
    this.object = object;
    this.cloud = (["aws", "azure", "gcp"] as const).find((cloud) => labels.includes(cloud));
    this.region = this.parameter("region") ?? this.parameter("location") ?? "us-east-1";
    this.service = labels[0] ?? "";
    this.kind = identity.kind;
    this.seed = `${groupKind(identity)} ${identity.namespace}/${identity.name}`;
  }

  parameter(name: string): string | undefined {
    return stringAt(this.object, "spec", "forProvider", name) || undefined;
  }

  /** 64 hexadecimal digits, for one purpose. */
  hex(purpose: string): string {
    return sha256Hex(`${this.seed} ${purpose}`);
  }

  private get isKnownByArn(): boolean {
    return this.cloud === "aws" && KNOWN_BY_ARN.test(`${this.service} ${this.kind}`);
  }

  /** Upbound's provider keeps the plain name of a Policy or Topic, and works out the ARN. */
  get externalName(): string {
    const isNamed = /^(?:Policy|Topic)$/.test(this.kind) && identityOf(this.object).apiVersion.includes(".upbound.io");
    return annotationOf(this.object, EXTERNAL_NAME) || (this.isKnownByArn && !isNamed ? this.arn : this.shortName);
  }

  private get shortName(): string {
    const given = annotationOf(this.object, EXTERNAL_NAME);
    if (given) return given;
    if (this.cloud === "aws" && this.service === "kms" && this.kind === "Key") return uuidFrom(this.hex("id"));
    const isAssigned = this.service === "ec2" || EC2_PREFIXES.has(this.kind.toLowerCase());
    if (isAssigned && this.cloud !== "azure" && this.cloud !== "gcp")
      return prefixedId(wordsOf(this.kind), this.hex("id"));
    return identityOf(this.object).name;
  }

  get project(): string {
    return this.parameter("project") ?? "example-project";
  }

  get id(): string {
    if (this.isKnownByArn) return this.arn;
    const place = `${pluralOf(this.kind)}/${this.externalName}`;
    if (this.cloud === "gcp") return `projects/${this.project}/${place}`;
    if (this.cloud !== "azure") return this.externalName;
    const groups = `/subscriptions/${uuidFrom("0".repeat(32))}/resourceGroups`;
    if (this.kind === "ResourceGroup") return `${groups}/${this.externalName}`;
    return `${groups}/${this.parameter("resourceGroupName") ?? "example"}/providers/Microsoft.${this.service}/${place}`;
  }

  get arn(): string {
    if (this.shortName.startsWith("arn:")) return this.shortName;
    if (this.service === "s3") return `arn:aws:s3:::${this.shortName}`;
    const region = this.service === "iam" ? "" : this.region;
    const type = /^(?:sqs|sns)$/.test(this.service) ? "" : `${wordsOf(this.kind).join("-")}/`;
    return `arn:aws:${this.service}:${region}:${ACCOUNT}:${type}${this.shortName}`;
  }

  /** Under a domain that is reserved for examples. */
  get host(): string {
    return `${identityOf(this.object).name.slice(0, 63)}.${this.hex("host").slice(0, 8)}.example.com`;
  }
}
