import { quote } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, objectAt, own, stringAt, without, withValue } from "../../kube/json.ts";
import { Ready } from "../../protocol/messages.ts";
import { mergeDeep } from "../sdk/merge.ts";
import { addClaimConditions } from "./conditions.ts";
import { addConnectionDetails } from "./connection-details.ts";
import { addContext } from "./context.ts";
import { decodeObject } from "./decoding.ts";
import type { Draft } from "./draft.ts";
import { TemplateFault } from "./fault.ts";
import type { Manifest } from "./output.ts";
import { addRequirements } from "./requirements.ts";

const META_API_VERSION = "meta.gotemplating.fn.crossplane.io/v1alpha1";
export const NAME = "gotemplating.fn.crossplane.io/composition-resource-name";
const READY = "gotemplating.fn.crossplane.io/ready";

const READINESS = new Map([
  ["True", Ready.TRUE],
  ["False", Ready.FALSE],
  ["Unspecified", Ready.UNSPECIFIED],
]);

const SPECIAL_KINDS = new Map<string, (draft: Draft, manifest: Manifest) => void>([
  ["CompositeConnectionDetails", addConnectionDetails],
  ["ClaimConditions", addClaimConditions],
  ["Context", addContext],
  ["ExtraResources", addRequirements],
]);

/** Adds what one rendered document means to the draft. Throws a TemplateFault for one that upstream refuses. */
export function addDocument(draft: Draft, manifest: Manifest): void {
  const { apiVersion, kind } = identityOf(manifest.object);
  const xr = identityOf(draft.request.observed?.composite?.resource);
  const name = stringAt(manifest.object, "metadata", "annotations", NAME);
  if (apiVersion === META_API_VERSION) {
    const add = SPECIAL_KINDS.get(kind);
    if (add === undefined) {
      const known = "must be one of CompositeConnectionDetails, Context or ExtraResources";
      const message = `invalid kind ${quote(kind)} for apiVersion ${quote(apiVersion)} - ${known}`;
      throw new TemplateFault(message, { range: manifest.locate(["kind"]) });
    }
    add(draft, manifest);
    return;
  }
  const ready = readinessOf(manifest);
  if (name !== undefined) addResource(draft, manifest, name, ready);
  else if (apiVersion === xr.apiVersion && kind === xr.kind) addComposite(draft, manifest, ready);
  else {
    const message = `${quote(kind)} template is missing required ${quote(NAME)} annotation`;
    const hint = kind === xr.kind ? `. To write the XR's status, use its apiVersion, ${xr.apiVersion}` : "";
    throw new TemplateFault(message, { message: message + hint, range: manifest.locate() });
  }
}

function readinessOf(manifest: Manifest): Ready | undefined {
  const text = stringAt(manifest.object, "metadata", "annotations", READY);
  if (text === undefined || READINESS.has(text)) return READINESS.get(text ?? "");
  const cause = `invalid ${quote(READY)} annotation value ${quote(text)}: must be True, False, or Unspecified`;
  const range = manifest.locate(["metadata", "annotations", READY]);
  throw new TemplateFault(`invalid function input: ${cause}`, { message: cause, range });
}

function addResource({ resources, notes }: Draft, manifest: Manifest, name: string, ready: Ready | undefined): void {
  const annotations = without(objectAt(manifest.object, "metadata", "annotations") ?? {}, NAME, READY);
  resources.set(name, { resource: withValue(manifest.object, ["metadata", "annotations"], annotations), ready });
  const range = manifest.locate();
  if (notes.resources.has(name)) notes.overwritten.push({ name, range });
  notes.resources.set(name, range);
  notes.readiness.delete(name);
  if (ready === Ready.TRUE || ready === Ready.FALSE) {
    const why = `the template sets its ready annotation to ${ready === Ready.TRUE ? "True" : "False"}`;
    notes.readiness.set(name, { name, ready: ready === Ready.TRUE, why });
  }
}

function addComposite(draft: Draft, manifest: Manifest, ready: Ready | undefined): void {
  const earlier = { object: draft.composite, locate: () => manifest.locate() };
  const before = statusOf(earlier, "cannot get desired composite status");
  const added = statusOf(manifest, "cannot get templated composite status");
  if (before || added) {
    draft.composite = { ...draft.composite, status: mergeDeep(before ?? {}, added ?? {}, { override: true }) };
  }
  draft.ready = ready ?? draft.ready;
  const range = added && manifest.locate();
  if (range) draft.notes.status.push(range);

  const metadata = objectAt(manifest.object, "metadata");
  const unused = [
    { path: ["spec"], values: objectAt(manifest.object, "spec") },
    { path: ["metadata", "labels"], values: objectAt(metadata, "labels") },
    { path: ["metadata", "annotations"], values: without(objectAt(metadata, "annotations") ?? {}, READY) },
  ];
  for (const { path } of unused.filter(({ values = {} }) => Object.keys(values).length > 0)) {
    const message = `The ${path.join(".")} written for the XR has no effect: a template can set only its status and readiness.`;
    draft.notes.ignored.push({ message, range: manifest.locate(path) });
  }
}

function statusOf(manifest: Manifest, prefix: string): JsonObject | undefined {
  return own(manifest.object, "status") === undefined ? undefined : decodeObject(manifest, "status", prefix);
}
