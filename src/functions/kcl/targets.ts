import { getField, setField } from "../../kube/field-path/access.ts";
import { FieldPathError } from "../../kube/field-path/syntax.ts";
import { quote } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import { isObject, type Json, type JsonObject, jsonEqual, objectAt, own, valueAt } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { Locator, SourceRange } from "../../kube/source.ts";
import { Ready } from "../../protocol/messages.ts";
import { printValue } from "../sdk/go-value.ts";
import { mergeDeep } from "../sdk/merge.ts";
import { annotationsOf, READY_ANNOTATION, resourceNameOf, withoutAnnotation } from "./annotations.ts";
import { type Document, type Draft, OutputFault } from "./draft.ts";
import { type Spec, type Target, targetOf } from "./input.ts";
import { addMetaDocument, decodeField, META_API_VERSION } from "./meta-kinds.ts";
import { NAME_ANNOTATION } from "./outline/outline.ts";
import { READINESS } from "./params.ts";

type Apply = (draft: Draft, documents: readonly Document[], spec: Spec, input: Locator) => void;

const TARGETS: Record<Target, Apply> = {
  Default(draft, documents) {
    const xr = identityOf(draft.observedXr);
    const seen = new Map<string, string>();
    for (const document of documents) {
      const { apiVersion, kind } = identityOf(document.object);
      if (apiVersion === xr.apiVersion && kind === xr.kind) addStatus(draft, document);
      else if (apiVersion === META_API_VERSION) addMetaDocument(draft, document);
      else {
        const { name, resource } = newResource(draft, document, seen);
        draft.resources.set(name, { resource });
        readReadiness(draft, name, document.locate());
      }
    }
  },
  Resources(draft, documents, _, input) {
    const seen = new Map<string, string>();
    for (const document of documents) {
      const { name, resource } = newResource(draft, document, seen);
      draft.resources.set(name, { resource: { ...draft.resources.get(name)?.resource, ...resource } });
      const { apiVersion, kind } = identityOf(resource);
      if (apiVersion !== META_API_VERSION) continue;
      const message = `The ${kind} item is composed like any resource, because only the Default target reads meta kinds`;
      draft.notes.ignored.push({ message, range: input.locate(["spec", "target"]) });
    }
    readAllReadiness(draft, input);
  },
  PatchDesired: patchDesired,
  PatchResources(draft, documents, spec, input) {
    for (const [index, { name = "", base }] of (spec.resources ?? []).entries()) {
      draft.resources.set(name, { resource: objectAt(base) ?? {} });
      draft.notes.resources.push({ name, range: input.locate(["spec", "resources", index]) });
    }
    patchDesired(draft, documents, spec, input);
  },
  XR(draft, documents) {
    for (const document of documents) {
      draft.composite = patched(draft.composite, document, [], "cannot set data on xr");
      draft.notes.status.push(document.locate());
    }
  },
};

/** Throws an OutputFault for output that upstream refuses. */
export function applyOutput(draft: Draft, documents: readonly Document[], spec: Spec, input: Locator): void {
  TARGETS[targetOf(spec)](draft, documents, spec, input);
}

function newResource(
  { notes }: Draft,
  { object, locate, loops }: Document,
  seen: Map<string, string>,
): { name: string; resource: JsonObject } {
  const name = resourceNameOf(object);
  const identity = identityOf(object);
  const described = `${identity.kind}/${identity.name}`;
  if (seen.has(name)) {
    const advice = `Set different metadata.name or metadata.annotations.${quote(NAME_ANNOTATION)} to distinguish them.`;
    throw new OutputFault(
      `multiple composed resources with name ${quote(name)} returned: ${seen.get(name)} and ${described}. ${advice}`,
      locate(),
    );
  }
  seen.set(name, described);
  notes.resources.push({ name, range: locate(), loops: loops() });
  const written = objectAt(object, "metadata", "annotations") ?? {};
  const [stray] = Object.entries(written).find(([, value]) => typeof (value ?? "") !== "string") ?? [];
  const hidden = [NAME_ANNOTATION, READY_ANNOTATION].find((key) => own(written, key) !== undefined);
  if (stray !== undefined && hidden !== undefined) {
    const message = `The annotation ${hidden} of this ${identity.kind} has no effect, because the value of ${stray} is not a string. Quote it`;
    notes.ignored.push({ message, range: locate() });
  }
  return { name, resource: withoutAnnotation(object, NAME_ANNOTATION) };
}

function readReadiness({ resources, notes }: Draft, name: string, range: SourceRange): void {
  const resource = resources.get(name)?.resource ?? {};
  const text = own(annotationsOf(resource), READY_ANNOTATION);
  if (text === undefined) return;
  const ready = READINESS.get(text);
  if (ready === undefined) {
    throw new OutputFault(
      `invalid function input: invalid ${quote(READY_ANNOTATION)} annotation value ${quote(text)}: must be True, False, or Unspecified`,
      range,
    );
  }
  resources.set(name, { resource: withoutAnnotation(resource, READY_ANNOTATION), ready });
  if (ready !== Ready.UNSPECIFIED)
    notes.readiness.push({ name, ready: ready === Ready.TRUE, why: `the code sets its ready annotation to ${text}` });
}

function readAllReadiness(draft: Draft, input: Locator): void {
  const ranges = new Map(draft.notes.resources.map(({ name, range }) => [name, range]));
  for (const name of draft.resources.keys())
    readReadiness(draft, name, ranges.get(name) ?? input.locate(["spec", "source"]));
}

function addStatus(draft: Draft, document: Document): void {
  const statusOf = (object: JsonObject, prefix: string): JsonObject =>
    own(object, "status") === undefined ? {} : (objectAt(decodeField({ ...document, object }, "status", prefix)) ?? {});
  const before = statusOf(draft.composite, "cannot get desired composite status");
  const status = mergeDeep(before, statusOf(document.object, "cannot get templated composite status"), {
    override: true,
  });
  // Code often starts from a copy of the XR, so only what it changes is worth a word.
  const changes = (...path: string[]): boolean =>
    Object.entries(objectAt(document.object, ...path) ?? {}).some(([key, value]) =>
      [draft.observedXr, draft.composite].every((xr) => !jsonEqual(value, valueAt(xr, ...path, key))),
    );
  const [lost] = [
    ["metadata", "annotations"],
    ["metadata", "labels"],
  ].filter((path) => changes(...path));
  if (lost) {
    const message = `The ${lost.join(".")} written for the XR have no effect: the function takes only the status from an item of the XR's own kind`;
    draft.notes.ignored.push({ message, range: document.locate() });
  }
  draft.composite = { ...draft.composite, status };
  draft.notes.status.push(document.locate());
}

function patchDesired(draft: Draft, documents: readonly Document[], _: Spec, input: Locator): void {
  const unmatched = documents.filter(({ object }) => !draft.resources.has(resourceNameOf(object)));
  if (unmatched[0]) {
    const found = documents.length - unmatched.length;
    throw new OutputFault(
      `failed to match all resources, found ${found} / ${documents.length} patches`,
      unmatched[0].locate(),
    );
  }
  for (const { object, locate } of documents) {
    const name = resourceNameOf(object);
    const { resource = {}, ready } = draft.resources.get(name) ?? {};
    const patch = { object: withoutAnnotation(object, NAME_ANNOTATION), locate };
    const kept = ["apiVersion", "kind", "metadata.name"];
    draft.resources.set(name, {
      resource: patched(resource, patch, kept, "cannot set data existing desired composed object"),
      ready,
    });
  }
  readAllReadiness(draft, input);
}

/** A key is not escaped, so one with a dot becomes two, unless it is a label's or an annotation's. */
function* leavesOf(value: Json, path: string): Generator<[string, Json]> {
  if (Array.isArray(value)) for (const [index, item] of value.entries()) yield* leavesOf(item, `${path}[${index}]`);
  else if (!isObject(value)) yield [path.replace(/^\./, ""), value];
  else {
    const bracketed = /\.metadata\.(?:annotations|labels)$/.test(path);
    for (const [key, item] of sortedEntries(value))
      yield* leavesOf(item, bracketed ? `${path}[${key}]` : `${path}.${key}`);
  }
}

function patched(
  target: JsonObject,
  { object, locate }: Pick<Document, "object" | "locate">,
  kept: readonly string[],
  prefix: string,
): JsonObject {
  let result = target;
  for (const [path, value] of leavesOf(object, "")) {
    if (kept.includes(path)) continue;
    const written = `${path}:${printValue(value)}`;
    const { error, missing } = getField(result, path);
    if (error !== undefined && !missing)
      throw new OutputFault(`${prefix}: getting ${written} in xr failed: ${error}`, locate());
    try {
      result = setField(result, path, value);
    } catch (cause) {
      if (!(cause instanceof FieldPathError)) throw cause;
      throw new OutputFault(`${prefix}: setting ${written} in dxr failed: ${cause.message}`, locate());
    }
  }
  return result;
}
