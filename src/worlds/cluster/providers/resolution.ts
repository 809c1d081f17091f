import { reconcileError } from "../../../crossplane/subject.ts";
import { type Condition, conditionOf } from "../../../kube/conditions.ts";
import { printFieldPath } from "../../../kube/field-path/syntax.ts";
import { identityOf } from "../../../kube/identity.ts";
import type { JsonObject } from "../../../kube/json.ts";
import { builtInKind } from "../../../kube/kinds.ts";
import { referencesOf, wantedBy } from "../../../kube/references/fields.ts";
import { TargetIndex } from "../../../kube/references/targets.ts";
import type { UnresolvedReference } from "../../../trace/providers.ts";
import type { ApiServer } from "../api/server.ts";
import type { Resolved } from "./report.ts";

export interface Resolution {
  readonly resolved: readonly Resolved[];
  readonly unresolved: readonly UnresolvedReference[];
}

/** Resolves references against the cluster as it is when the first of them is looked at. */
export function resolver(
  { store, catalog }: ApiServer,
  isPlayed: (object: JsonObject) => boolean,
): (object: JsonObject) => Resolution {
  let index: TargetIndex | undefined;
  // An object that the scenario only lists is taken to be up, unless it says otherwise.
  const isReady = (target: JsonObject): boolean =>
    (conditionOf(target, "Ready")?.status ?? (isPlayed(target) ? "False" : "True")) === "True";

  return (from) => {
    const object = identityOf(from);
    const resolved: Resolved[] = [];
    const unresolved: UnresolvedReference[] = [];
    for (const reference of referencesOf(from, catalog.find(object)?.schema)) {
      index ??= new TargetIndex(store.all().flatMap(({ identity, given }) => (builtInKind(identity) ? [] : [given])));
      const { objects, guessed } = index.find(from, reference);
      const targets = objects.filter(isReady);
      const isSatisfied = targets.length > 0 && (guessed || targets.length === objects.length);
      const found = objects.find((target) => !isReady(target));
      if (isSatisfied) resolved.push({ reference, targets });
      else if (reference.blocks)
        unresolved.push({
          object,
          path: reference.path,
          wanted: wantedBy(reference),
          found: found && identityOf(found),
        });
    }
    return { resolved, unresolved };
  };
}

/** What a provider reports of a reference that finds nothing. */
export function cannotResolve({ path }: UnresolvedReference): Condition {
  const isSelector = String(path.at(-1)).endsWith("Selector");
  const cause = isSelector ? "no resources matched selector" : "cannot get referenced resource";
  return reconcileError(`cannot resolve references: ${printFieldPath(path)}: ${cause}`);
}
