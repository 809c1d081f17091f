import { groupOf, identityOf } from "../../kube/identity.ts";
import { stringAt } from "../../kube/json.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { compositeType } from "../claims.ts";
import { composedType, pipelineOf } from "../compositions.ts";
import { ROLE_NAMES } from "../defaults.ts";
import { isComposed, isFunction, isRuntimeConfig, nameOf } from "../objects.ts";
import type { Role, Scenario } from "../scenario.ts";
import { nearestFirst, type Sorting } from "./sorting.ts";

/** Files of packaging and tooling, which describe a repository and are never objects of a cluster. */
const TOOLING =
  /^(?:meta\.(?:pkg|dev)\.(?:crossplane|upbound)\.io|dev\.crossplane\.io|render\.crossplane\.io|kustomize\.config\.k8s\.io|kind\.x-k8s\.io|skaffold|backstage\.io)$/;

function filledBy({ named }: Sorting, role: Role): string {
  return named.get(role)?.[0]?.file ?? `use.${role} in scenario.yaml`;
}

export function chooseFunctions(sorting: Sorting, own: readonly SourceDocument[]): readonly SourceDocument[] {
  const { named, loose, ledger } = sorting;
  const found = loose.documents.filter(isFunction);
  const given = named.get("functions");
  if (given) {
    ledger.pass(found, `The Functions come from ${filledBy(sorting, "functions")}.`);
    return given;
  }
  // Functions scattered over a repository are no claim that others are not installed.
  const names = new Set(found.map(nameOf));
  const isComplete = own.flatMap(pipelineOf).every((step) => names.has(stringAt(step, "functionRef", "name") ?? ""));
  if (found.length === 0 || (!isComplete && found.every(({ file }) => file.includes("/")))) {
    ledger.pass(
      found,
      "The folder does not list every Function that the pipeline calls, so steps are recognised by their input.",
    );
    return [];
  }
  const documents = [...found, ...loose.documents.filter(isRuntimeConfig)];
  ledger.give(documents, "functions", "It is a Function, or a runtime config for one.");
  return ledger.distinct(nearestFirst(documents, own[0]?.file ?? ""));
}

/** Sorts what no other role took into observed resources and the other objects of the cluster. */
export function chooseObjects(
  sorting: Sorting,
  { compositions, xrs, beside }: Record<"compositions" | "xrs" | "beside", readonly SourceDocument[]>,
): Pick<Scenario, "observed" | "required"> {
  const { named, loose, ledger, claims } = sorting;
  const types = new Set(compositions.map(composedType));
  const nearby = loose.documents.filter(({ file }) => file === xrs[0]?.file);
  const isNearby = new Set([...beside, ...nearby]);
  const reasons: [(document: SourceDocument) => boolean, string][] = [
    [
      ({ object }) => TOOLING.test(groupOf(identityOf(object).apiVersion)),
      "It describes a package or a tool, not an object of the cluster.",
    ],
    [(each) => types.has(compositeType(each, claims)) && !isComposed(each), `The XR comes from ${xrs[0]?.file}.`],
    [
      (each) => each.file.includes("/") && !isNearby.has(each),
      "Objects in a subfolder are in the cluster only if scenario.yaml names their file under use.required or use.observed.",
    ],
    [(each) => nameOf(each) === "" && !isComposed(each), "It has no metadata.name."],
  ];
  const rest = [...beside, ...ledger.open(loose.documents)].filter((document) => {
    const why = reasons.find(([applies]) => applies(document))?.[1];
    if (why) ledger.pass([document], why);
    return !why;
  });
  const take = (role: "observed" | "required", documents: SourceDocument[], why: string): readonly SourceDocument[] => {
    const given = named.get(role);
    if (!given) {
      ledger.give(documents, role, why);
      return role === "observed" ? ledger.choose(role, "the observed state", documents) : ledger.distinct(documents);
    }
    const isByName = given[0]?.file.startsWith(`${ROLE_NAMES[role]}.`);
    ledger.pass(
      documents,
      `The ${role} resources come from ${filledBy(sorting, role)} alone; move it there.`,
      isByName,
    );
    return given;
  };
  return {
    observed: take(
      "observed",
      rest.filter(isComposed),
      "It has the annotation crossplane.io/composition-resource-name.",
    ),
    required: take(
      "required",
      rest.filter((each) => !isComposed(each)),
      "It is an object with no other role, so it is in the cluster.",
    ),
  };
}
