import { reconcileError } from "../../../crossplane/subject.ts";
import { type Condition, conditionOf } from "../../../kube/conditions.ts";
import { printFieldPath } from "../../../kube/field-path/syntax.ts";
import { displayName, identityOf } from "../../../kube/identity.ts";
import { type JsonObject, objectAt } from "../../../kube/json.ts";
import { builtInKind } from "../../../kube/kinds.ts";
import { CONFIG_REFERENCE, credentialWriters } from "../../../kube/references/credentials.ts";
import { isManaged, type Reference, referencesOf, wantedBy } from "../../../kube/references/fields.ts";
import { TargetIndex } from "../../../kube/references/targets.ts";
import type { UnresolvedReference } from "../../../trace/providers.ts";
import type { ApiServer } from "../api/server.ts";
import type { Resolved } from "./report.ts";

export interface Resolution {
  readonly resolved: readonly Resolved[];
  readonly unresolved: readonly UnresolvedReference[];
}

const XR_FIELDS = ["crossplane", "compositionRef", "compositionSelector", "parameters", "providerConfigRef"];

/** An XR of another package. Its Composition is not here, so it is played as one resource. */
function isForeignXr(object: JsonObject): boolean {
  const spec = objectAt(object, "spec") ?? {};
  return !isManaged(object) && (/^X[A-Z]/.test(identityOf(object).kind) || XR_FIELDS.some((key) => key in spec));
}

/** Resolves references against the cluster as it is when the first of them is looked at. */
export function resolver(
  { store, catalog }: ApiServer,
  isPlayed: (object: JsonObject) => boolean,
): (object: JsonObject) => Resolution {
  let index: TargetIndex | undefined;
  let writerFor: ReturnType<typeof credentialWriters> | undefined;
  let foreignXrs: JsonObject[] | undefined;
  const candidates = (): JsonObject[] =>
    store.all().flatMap(({ identity, given }) => (builtInKind(identity) ? [] : [given]));
  /** The XRs that may compose what a reference asks for, when nothing of its kind is to be seen. */
  const mayCompose = (from: JsonObject, reference: Reference): JsonObject[] => {
    foreignXrs ??= candidates().filter((each) => isPlayed(each) && isForeignXr(each));
    if (foreignXrs.length === 0 || reference.sameController) return [];
    const any = index?.find(from, { ...reference, name: undefined, labels: {} });
    return any?.objects.length && !any.guessed ? [] : foreignXrs;
  };
  // An object that the scenario only lists is taken to be up, unless it says otherwise.
  const isReady = (target: JsonObject): boolean =>
    (conditionOf(target, "Ready")?.status ?? (isPlayed(target) ? "False" : "True")) === "True";

  return (from) => {
    const object = identityOf(from);
    const resolved: Resolved[] = [];
    const unresolved: UnresolvedReference[] = [];
    for (const reference of referencesOf(from, catalog.find(object)?.schema)) {
      index ??= new TargetIndex(candidates());
      const { objects, guessed } = index.find(from, reference);
      const targets = objects.filter(isReady);
      const isSatisfied = targets.length > 0 && (guessed || targets.length === objects.length);
      const composers = objects.length === 0 && reference.blocks ? mayCompose(from, reference) : [];
      const found = [...objects, ...composers].find((target) => !isReady(target));
      if (isSatisfied) resolved.push({ reference, targets });
      else if (composers.length > 0 && !found)
        catalog.assumptions.add(
          `${composers.map((xr) => displayName(identityOf(xr))).join(" or ")} has no Composition here, so it is taken to compose the resource ${wantedBy(reference)} that ${reference.stem} refers to.`,
        );
      else if (reference.blocks)
        unresolved.push({
          object,
          path: reference.path,
          wanted: wantedBy(reference),
          found: found && identityOf(found),
        });
    }
    writerFor ??= credentialWriters(candidates());
    const writer = writerFor(from);
    if (writer && !isReady(writer))
      unresolved.push({ object, path: CONFIG_REFERENCE, wanted: "with its credentials", found: identityOf(writer) });
    return { resolved, unresolved };
  };
}

/** What a provider reports of a reference that finds nothing. */
export function cannotResolve({ path }: UnresolvedReference): Condition {
  const isSelector = String(path.at(-1)).endsWith("Selector");
  const cause = isSelector ? "no resources matched selector" : "cannot get referenced resource";
  return reconcileError(`cannot resolve references: ${printFieldPath(path)}: ${cause}`);
}
