import { type JsonObject, type JsonValue, toBinary } from "@bufbuild/protobuf";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { memo } from "../kube/memo.ts";
import { compareBytes } from "../kube/order.ts";
import { BackwardWriter } from "./backward-writer.ts";
import {
  type Resource,
  type Resources,
  type RunFunctionRequest,
  type RunFunctionResponse,
  RunFunctionResponseSchema,
  type State,
} from "./messages.ts";

// Everything here is written last field first. Structs never change, so each is encoded once.
const out = new BackwardWriter();
const encodingOf = memo((_object: JsonObject): { bytes?: Uint8Array } => ({}));

function message<T>(field: number, value: T | undefined, write: (value: T) => void): void {
  if (value === undefined) return;
  const mark = out.length;
  write(value);
  out.wrap(field, mark);
}

function repeated<T>(field: number, items: readonly T[], write: (value: T) => void): void {
  for (let i = items.length - 1; i >= 0; i--) message(field, items[i], write);
}

function map<T>(field: number, record: Readonly<Record<string, T>>, write: (value: T) => void): void {
  for (const key of Object.keys(record).sort(compareBytes).reverse()) {
    const mark = out.length;
    message(2, record[key], write);
    out.string(1, key);
    out.wrap(field, mark);
  }
}

function value(json: JsonValue): void {
  if (typeof json === "string") out.string(3, json);
  else if (typeof json === "number") out.double(2, json);
  else if (typeof json === "boolean") out.number(4, Number(json));
  else if (json === null) out.number(1, 0);
  else if (Array.isArray(json)) message(6, json, list);
  else message(5, json, fields);
}

const list = (items: readonly JsonValue[]): void => repeated(1, items, value);
const fields = (object: JsonObject): void => map(1, object, value);
const bytes = (data: Uint8Array): void => out.raw(data);

function struct(object: JsonObject): void {
  const known = encodingOf(object);
  const mark = out.length;
  if (known.bytes) out.raw(known.bytes);
  else fields(object);
  known.bytes ??= out.since(mark).slice();
}

function resource({ resource: object, connectionDetails, ready }: Resource): void {
  if (ready) out.number(3, ready);
  map(2, connectionDetails, bytes);
  message(1, object, struct);
}

const resources = ({ items }: Resources): void => repeated(1, items, resource);

function state({ composite, resources: composed }: State): void {
  map(2, composed, resource);
  message(1, composite, resource);
}

/** The result is a view that the next encoding overwrites. */
function writeRequest(request: RunFunctionRequest): Uint8Array {
  out.length = 0;
  map(9, request.requiredSchemas, ({ openapiV3 }) => message(1, openapiV3, struct));
  map(8, request.requiredResources, resources);
  map(7, request.credentials, ({ source }) => message(1, source.value, ({ data }) => map(1, data, bytes)));
  map(6, request.extraResources, resources);
  message(5, request.context, struct);
  message(4, request.input, struct);
  message(3, request.desired, state);
  message(2, request.observed, state);
  message(1, request.meta, ({ tag, capabilities }) => {
    if (capabilities.length > 0) message(2, Uint8Array.from(capabilities), bytes);
    if (tag) out.string(1, tag);
  });
  return out.since(0);
}

/** Go's deterministic encoding: fields by number, and map entries by key. */
export function encodeRequest(request: RunFunctionRequest): Uint8Array {
  return writeRequest(request).slice();
}

/** Crossplane's tag: the SHA-256 of the request without its `meta`. */
export function tagOf(request: RunFunctionRequest): string {
  return bytesToHex(sha256(writeRequest({ ...request, meta: undefined })));
}

export function requestSize(request: RunFunctionRequest): number {
  return writeRequest(request).length;
}

export function responseSize(response: RunFunctionResponse): number {
  out.length = 0;
  message(7, response.output, struct);
  message(4, response.context, struct);
  message(2, response.desired, state);
  const rest = { ...response, output: undefined, context: undefined, desired: undefined };
  return out.length + toBinary(RunFunctionResponseSchema, rest).length;
}
