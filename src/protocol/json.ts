import { enumToJson, fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { DurationSchema } from "@bufbuild/protobuf/wkt";
import { memo } from "../kube/memo.ts";
import {
  CapabilitySchema,
  type Condition,
  type ConditionJson,
  type Credentials,
  type CredentialsJson,
  ReadySchema,
  type Requirements,
  type RequirementsJson,
  type Resource,
  type ResourceJson,
  type ResourceSelector,
  type ResourceSelectorJson,
  type Resources,
  type ResourcesJson,
  type Result,
  type ResultJson,
  type RunFunctionRequest,
  type RunFunctionRequestJson,
  RunFunctionRequestSchema,
  type RunFunctionResponse,
  type RunFunctionResponseJson,
  RunFunctionResponseSchema,
  SeveritySchema,
  type State,
  type StateJson,
  StatusSchema,
  TargetSchema,
} from "./messages.ts";

/** Protobuf counts three messages for each of a Struct's 200 levels. */
export const RECURSION_LIMIT = 700;

/** Protobuf JSON leaves out what is unset or empty. */
function present<T extends object>(json: T): T {
  const kept = { ...json };
  for (const key in kept) if (kept[key] === undefined) delete kept[key];
  return kept;
}

function map<A, B>(record: Readonly<Record<string, A>>, convert: (value: A) => B): Record<string, B> | undefined {
  const entries = Object.entries(record);
  return entries.length ? Object.fromEntries(entries.map(([key, value]) => [key, convert(value)])) : undefined;
}

function list<A, B>(items: readonly A[], convert: (value: A) => B): B[] | undefined {
  return items.length ? items.map(convert) : undefined;
}

const bytesToJson = (bytes: Uint8Array): string => base64Encode(bytes);

// The library's toJson copies every Struct. These converters point at them, and give one JSON per message.
const resourceToJson = memo(
  (message: Resource): ResourceJson =>
    present({
      resource: message.resource,
      connectionDetails: map(message.connectionDetails, bytesToJson),
      ready: message.ready ? enumToJson(ReadySchema, message.ready) : undefined,
    }),
);

const resourcesToJson = memo(
  (message: Resources): ResourcesJson => present({ items: list(message.items, resourceToJson) }),
);

const stateToJson = memo(
  (message: State): StateJson =>
    present({
      composite: message.composite && resourceToJson(message.composite),
      resources: map(message.resources, resourceToJson),
    }),
);

function credentialsToJson({ source }: Credentials): CredentialsJson {
  return source.value ? { credentialData: present({ data: map(source.value.data, bytesToJson) }) } : {};
}

export const selectorToJson = memo(
  ({ apiVersion, kind, match, namespace }: ResourceSelector): ResourceSelectorJson =>
    present({
      apiVersion: apiVersion || undefined,
      kind: kind || undefined,
      matchName: match.case === "matchName" ? match.value : undefined,
      matchLabels: match.case === "matchLabels" ? present({ labels: map(match.value.labels, String) }) : undefined,
      namespace,
    }),
);

export const requirementsToJson = memo(
  (message: Requirements): RequirementsJson =>
    present({
      extraResources: map(message.extraResources, selectorToJson),
      resources: map(message.resources, selectorToJson),
      schemas: map(message.schemas, ({ apiVersion, kind }) =>
        present({ apiVersion: apiVersion || undefined, kind: kind || undefined }),
      ),
    }),
);

function resultToJson({ severity, message, reason, target }: Result): ResultJson {
  return present({
    severity: severity ? enumToJson(SeveritySchema, severity) : undefined,
    message: message || undefined,
    reason,
    target: target === undefined ? undefined : enumToJson(TargetSchema, target),
  });
}

function conditionToJson({ type, status, reason, message, target }: Condition): ConditionJson {
  return present({
    type: type || undefined,
    status: status ? enumToJson(StatusSchema, status) : undefined,
    reason: reason || undefined,
    message,
    target: target === undefined ? undefined : enumToJson(TargetSchema, target),
  });
}

export const requestToJson = memo(
  (message: RunFunctionRequest): RunFunctionRequestJson =>
    present({
      meta:
        message.meta &&
        present({
          tag: message.meta.tag || undefined,
          capabilities: list(message.meta.capabilities, (capability) => enumToJson(CapabilitySchema, capability)),
        }),
      observed: message.observed && stateToJson(message.observed),
      desired: message.desired && stateToJson(message.desired),
      input: message.input,
      context: message.context,
      extraResources: map(message.extraResources, resourcesToJson),
      credentials: map(message.credentials, credentialsToJson),
      requiredResources: map(message.requiredResources, resourcesToJson),
      requiredSchemas: map(message.requiredSchemas, ({ openapiV3 }) => present({ openapiV3 })),
    }),
);

export const responseToJson = memo(
  (message: RunFunctionResponse): RunFunctionResponseJson =>
    present({
      meta:
        message.meta &&
        present({
          tag: message.meta.tag || undefined,
          ttl: message.meta.ttl && toJson(DurationSchema, message.meta.ttl),
        }),
      desired: message.desired && stateToJson(message.desired),
      results: list(message.results, resultToJson),
      context: message.context,
      requirements: message.requirements && requirementsToJson(message.requirements),
      conditions: list(message.conditions, conditionToJson),
      output: message.output,
    }),
);

const READING = { recursionLimit: RECURSION_LIMIT, ignoreUnknownFields: true };

/** Throws for JSON that is not a request. */
export function requestFromJson(json: JsonValue): RunFunctionRequest {
  return fromJson(RunFunctionRequestSchema, json, READING);
}

/** Throws for JSON that is not a response. */
export function responseFromJson(json: JsonValue): RunFunctionResponse {
  return fromJson(RunFunctionResponseSchema, json, READING);
}
