import type { Identity } from "../kube/identity.ts";
import type { Path } from "../kube/json.ts";
import type { SourceRange } from "../kube/source.ts";

/** A write that the API server refused for what the object holds. */
export interface Refusal {
  readonly object: Identity;
  /** Its composition resource name, if it is composed. */
  readonly resource?: string;
  /** In the API server's words. */
  readonly message: string;
  /** Never empty. A refusal that names no field has one cause, with an empty path. */
  readonly causes: readonly RefusalCause[];
}

export interface RefusalCause {
  /** The field as the API server names it, and what it says of it. */
  readonly field: string;
  readonly message: string;
  /** The field in the object that was sent. It may not be there. */
  readonly path: Path;
  /** For a field that the schema does not declare, the fields that it does declare in that place. */
  readonly declared?: readonly string[];
  /** For such a field, a nearby one that does have its name. */
  readonly elsewhere?: string;
  /** For an object that the scenario itself holds. */
  readonly range?: SourceRange;
}

/** Said of a resource whose kind has no schema. */
export const HOW_TO_CHECK =
  "To have it checked, add its CRD to the files, from the provider's package/crds or from kubectl get crd.";
