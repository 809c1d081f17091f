import { displayName, type Identity, identityOf } from "../kube/identity.ts";
import type { Path } from "../kube/json.ts";
import type { SourceDocument, SourceRange } from "../kube/source.ts";
import { claimBehind } from "../scenario/claims.ts";
import type { Cell } from "../trace/finding.ts";
import type { Evidence } from "./evidence.ts";
import { placeOfResourceField } from "./field-place.ts";

/** Where a field of an object in the cluster is written: in a pipeline's code, a file of objects, or the timeline. */
export function placeOfObject(
  { files, scenario, reconciles }: Evidence,
  identity: Identity,
  path: Path,
): { readonly range?: SourceRange; readonly cell?: Cell } {
  for (const run of reconciles.toReversed()) {
    const composed = Object.entries(run.reconcile.composed);
    const [name] = composed.find(([, object]) => displayName(identityOf(object)) === displayName(identity)) ?? [];
    const { range, cell } = name === undefined ? {} : placeOfResourceField(files, run, name, path);
    if (range) return { range, cell };
  }
  const later = scenario.settings.timeline.flatMap((event) => (event.type === "apply" ? [event.document] : []));
  const isIt = (document: SourceDocument): boolean => {
    const { kind, namespace, name } = identityOf(claimBehind(document) ?? document.object);
    return kind === identity.kind && name === identity.name && (namespace === "" || namespace === identity.namespace);
  };
  return { range: [...scenario.xrs, ...scenario.required, ...scenario.observed, ...later].find(isIt)?.locate(path) };
}
