import type { JsonObject } from "../../kube/json.ts";
import type { SourceRange } from "../../kube/source.ts";
import type { Ready, ResourceSelector, RunFunctionRequest, RunFunctionResponse } from "../../protocol/messages.ts";
import type { Definition, Ignored, Notes, ReadinessNote, RequirementDefinition } from "../../trace/notes.ts";
import { type DesiredComposed, desiredComposite, desiredResources } from "../sdk/desired.ts";

/**
 * What the documents read so far add up to. Conditions and context go straight into the response, and so survive a
 * later document's Fatal result, as they do upstream.
 */
export interface Draft {
  readonly request: RunFunctionRequest;
  readonly response: RunFunctionResponse;
  composite: JsonObject;
  ready?: Ready;
  readonly connectionDetails: Map<string, Uint8Array>;
  readonly resources: Map<string, DesiredComposed>;
  readonly selectors: Map<string, ResourceSelector>;
  /** Those that also go in the field that Crossplane v1 reads. */
  readonly legacySelectors: Map<string, ResourceSelector>;
  readonly notes: {
    readonly resources: Map<string, SourceRange | undefined>;
    readonly status: SourceRange[];
    readonly requirements: Map<string, RequirementDefinition>;
    readonly readiness: Map<string, ReadinessNote>;
    readonly overwritten: Definition[];
    readonly ignored: Ignored[];
  };
}

export function startDraft(request: RunFunctionRequest, response: RunFunctionResponse): Draft {
  const { resource, connectionDetails } = desiredComposite(request);
  return {
    request,
    response,
    composite: resource,
    connectionDetails: new Map(Object.entries(connectionDetails)),
    resources: desiredResources(request),
    selectors: new Map(),
    legacySelectors: new Map(),
    notes: {
      resources: new Map(),
      status: [],
      requirements: new Map(),
      readiness: new Map(),
      overwritten: [],
      ignored: [],
    },
  };
}

export function draftNotes({ notes }: Draft): Notes {
  return {
    resources: [...notes.resources].map(([name, range]) => ({ name, range })),
    status: notes.status,
    requirements: [...notes.requirements.values()],
    readiness: [...notes.readiness.values()],
    overwritten: notes.overwritten,
    // A loop prints the same mistake many times.
    ignored: [...new Map(notes.ignored.map((note) => [note.message, note])).values()],
  };
}
