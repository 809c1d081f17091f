import type { Json, JsonObject } from "../../kube/json.ts";
import type { SourceRange } from "../../kube/source.ts";
import type { ResourceSelector, RunFunctionRequest } from "../../protocol/messages.ts";
import type { Notes, RequirementDefinition, ResourceDefinition } from "../../trace/notes.ts";
import { type DesiredComposed, desiredComposite, desiredResources } from "../sdk/desired.ts";
import { desiredXr } from "./params.ts";

/** A document of the output, and where the code writes it. */
export interface Document {
  readonly object: JsonObject;
  /** Only the keys within `requirements` have a place of their own. */
  locate(...requirement: string[]): SourceRange;
  /** The loops that made it. */
  loops(): ResourceDefinition["loops"];
  fieldsOf(requirement: string): RequirementDefinition["fields"];
}

/** An error in upstream's words, and the part of the code that caused it. */
export class OutputFault extends Error {
  readonly range: SourceRange;

  constructor(message: string, range: SourceRange) {
    super(message);
    this.range = range;
  }
}

type Listed<Key extends keyof Notes> = NonNullable<Notes[Key]> extends readonly (infer Item)[] ? Item[] : never;

/** The response, while documents are added to it. */
export interface Draft {
  readonly observedXr: JsonObject;
  composite: JsonObject;
  readonly connectionDetails: Map<string, Uint8Array>;
  readonly resources: Map<string, DesiredComposed>;
  readonly selectors: Record<"extraResources" | "resources", Map<string, ResourceSelector>>;
  conditions?: { readonly list: readonly Json[]; readonly range: SourceRange };
  events?: { readonly list: readonly Json[]; readonly range: SourceRange };
  context: JsonObject;
  readonly notes: {
    readonly resources: ResourceDefinition[];
    readonly status: SourceRange[];
    readonly requirements: RequirementDefinition[];
    readonly ignored: Listed<"ignored">;
    readonly readiness: Listed<"readiness">;
    readonly misspeltSelectors: Listed<"misspeltSelectors">;
  };
}

export function startDraft(request: RunFunctionRequest): Draft {
  return {
    observedXr: request.observed?.composite?.resource ?? {},
    composite: desiredXr(request),
    connectionDetails: new Map(Object.entries(desiredComposite(request).connectionDetails)),
    resources: desiredResources(request),
    selectors: { extraResources: new Map(), resources: new Map() },
    context: {},
    notes: { resources: [], status: [], requirements: [], ignored: [], readiness: [], misspeltSelectors: [] },
  };
}
