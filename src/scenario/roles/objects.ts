import { groupOf, identityOf } from "../../kube/identity.ts";
import { jsonEqual, listAt, stringAt } from "../../kube/json.ts";
import { controllerOf, labelsOf } from "../../kube/metadata.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { ROLE_NAMES } from "../defaults.ts";
import type { Crd } from "../folder.ts";
import { isComposed, isKubeObject, isOperation, nameOf, titleOf } from "../objects.ts";
import { folderOf, stemOf } from "../paths.ts";
import { addTo, best, foldersUpFrom, sharedFolders } from "../places.ts";
import { isSkeleton, isUnreadable } from "../repository/documents.ts";
import { closest } from "../repository/selection.ts";
import { isExpectation, isOutput } from "../repository/set-aside.ts";
import { foreignTest } from "../repository/subjects.ts";
import { crdHeading } from "../skim.ts";
import type { OwnedStep } from "./functions.ts";
import { appliedBy, type Loading } from "./loading.ts";
import type { Mentions } from "./mentions.ts";
import { filesFor } from "./named.ts";

/** The top folder, and one with an xr.yaml or a scenario.yaml, is a scenario: all of its objects are in the cluster. */
export function isScenarioFolder({ repository, example }: Loading): boolean {
  const { home, named } = example;
  return home === "" || named !== undefined || repository.folder.listing.dataFiles(home, "scenario").length > 0;
}

/** The objects that stand beside the XR and have no role yet. */
function beside(loading: Loading): SourceDocument[] {
  const { index, example, assigned, repository } = loading;
  const own = index.objectsByFile.get(example.file) ?? [];
  const shared = isScenarioFolder(loading) ? (index.objectsByFolder.get(example.home) ?? []) : [];
  const all = [...new Set([...own, ...shared])].filter((each) => !assigned.has(each) && !isUnreadable(each));
  const golden = new Set(
    all
      .filter(
        (each) =>
          isOutput(each) &&
          each.file.includes("/") &&
          !/observed/i.test(stemOf(each.file)) &&
          !isComposed(each) &&
          index.isXrKind(each),
      )
      .map(({ file }) => file),
  );
  const isOtherRole = ({ file }: SourceDocument): boolean =>
    (["required", "observed", "credentials"] as const).some((role) =>
      filesFor(repository.folder, example.home, role).includes(file),
    );
  const reasons: [(document: SourceDocument) => boolean, string][] = [
    [({ file }) => file !== example.file && (isExpectation(file) || golden.has(file)), "It is what a test expects."],
    [(each) => index.isXrKind(each) && !isComposed(each), `The XR comes from ${example.file}.`],
    [isOtherRole, "Its file is for another example, or `use` names another."],
    [(each) => nameOf(each) === "" && !isComposed(each), "It has no metadata.name."],
  ];
  return all.filter((document) => {
    const why = reasons.find(([applies]) => applies(document))?.[1];
    if (why) assigned.skip([document], why);
    return !why;
  });
}

/** Observed state that names its XR is that XR's. Other state in a shared folder is for the XR that the folder names. */
export function ownObserved(
  { index, example, repository }: Loading,
  documents: readonly SourceDocument[],
): SourceDocument[] {
  const own = new Set(example.documents.map(nameOf));
  return documents.filter(({ file, object }) => {
    const labels = labelsOf(object);
    const owner =
      labels["crossplane.io/claim-name"] || labels["crossplane.io/composite"] || stringAt(controllerOf(object), "name");
    if (file === example.file && !owner) return true;
    if (owner && (own.has(owner) || index.names.has(owner))) return own.has(owner);
    return example.named !== undefined || filesFor(repository.folder, folderOf(file), "xr").length === 0;
  });
}

/** Several files of observed state are most often several moments, so none is taken for all. */
function observedAmong(loading: Loading, documents: readonly SourceDocument[]): SourceDocument[] {
  const { assigned } = loading;
  const byFile = new Map<string, SourceDocument[]>();
  for (const document of ownObserved(loading, documents)) addTo(byFile, document.file, document);
  const [fullest = []] = best([...byFile.values()], ({ length }) => length);
  const byTitle = new Map(fullest.map((document) => [titleOf(document), document.object]));
  const others = [...byFile.values()].filter((group) => group !== fullest).flat();
  if (others.every((other) => jsonEqual(byTitle.get(titleOf(other)), other.object))) {
    assigned.skip(others, `An equal object in ${fullest[0]?.file} is used.`);
    assigned.give(fullest, "observed", "It has the annotation crossplane.io/composition-resource-name.");
    return fullest;
  }
  const why = `Several files could be the observed state (${[...byFile.keys()].join(", ")}). Name one or more under use.observed in scenario.yaml.`;
  for (const [first, ...rest] of byFile.values()) {
    assigned.skip(first ? [first] : [], why, true);
    assigned.skip(rest, why);
  }
  return [];
}

/** Sorts what stands beside the XR into observed resources and the other objects of the cluster. */
export function chooseObjects(loading: Loading): Record<"observed" | "required", readonly SourceDocument[]> {
  const { named, assigned, example } = loading;
  const rest = beside(loading);
  const take = (role: "observed" | "required", documents: SourceDocument[]): readonly SourceDocument[] => {
    const given = named.get(role);
    const [file = `use.${role} in scenario.yaml`] = given?.paths ?? [];
    if (given && (loading.filled.has(role) || role === "observed")) {
      const isByName = stemOf(file).toLowerCase() === ROLE_NAMES[role] && folderOf(file) === example.home;
      assigned.skip(documents, `The ${role} resources come from ${file} alone; move it there.`, isByName);
      return given.documents;
    }
    if (role === "observed") return observedAmong(loading, documents);
    assigned.give(documents, role, "It is an object beside the XR with no other role, so it is in the cluster.");
    return assigned.distinct([...documents, ...(given?.documents ?? [])]);
  };
  return {
    observed: take("observed", rest.filter(isComposed)),
    required: take(
      "required",
      rest.filter((each) => !isComposed(each)),
    ),
  };
}

const ASKS = /requirement|(?:extra|required).?resources|environmentConfig/i;

/** The objects that a lookup could ask for, grouped by how near they are. Other examples' folders are not searched. */
export function objectsElsewhere(loading: Loading, mentions: Mentions, near: string): SourceDocument[][] {
  const { repository, index, example, homes, assigned } = loading;
  if (loading.filled.has("required") || !mentions.matches(ASKS)) return [];
  const isForeign = foreignTest(homes, [example.file, near]);
  const ownKinds = new Set(example.documents.map(({ object }) => object.kind));
  const isCandidate = (each: SourceDocument): boolean =>
    !example.documents.includes(each) &&
    !isOperation(each) &&
    (!assigned.has(each) || index.isXrKind(each)) &&
    nameOf(each) !== "" &&
    !(isForeign(each) || isExpectation(each.file) || isComposed(each) || isSkeleton(each)) &&
    !(ownKinds.has(each.object.kind) && index.byFile.has(each.file) && each.file !== example.file) &&
    !(index.isXrKind(each) && isOutput(each) && !/extra|required/i.test(each.file));
  const kinds = new Set([...mentions.words, ...(mentions.matches(/environmentConfig/i) ? ["EnvironmentConfig"] : [])]);
  const isMentioned = ({ object }: SourceDocument): boolean =>
    object.kind === "EnvironmentConfig" || mentions.has(groupOf(identityOf(object).apiVersion));
  const tiers = new Map<number, SourceDocument[]>();
  const above = new Set(foldersUpFrom(example.file));
  for (const each of [...kinds].flatMap((kind) => repository.objectsByKind.all(kind))) {
    if (!isCandidate(each) || !isMentioned(each)) continue;
    const nearness = 2 * sharedFolders(each.file, example.file) + Number(above.has(folderOf(each.file)));
    addTo(tiers, nearness * 1000 + sharedFolders(each.file, near), each);
  }
  return [...tiers].sort(([a], [b]) => b - a).map(([, documents]) => documents);
}

/** The nearest Secret for each of the steps' `credentials` that the cluster lacks. */
export function credentialsElsewhere(
  loading: Loading,
  steps: readonly OwnedStep[],
  present: readonly SourceDocument[],
): SourceDocument[] {
  const { repository, example, homes, assigned } = loading;
  if (loading.filled.has("credentials") || loading.filled.has("required")) return [];
  const found = steps.flatMap(({ step, owner }) =>
    listAt(step, "credentials").flatMap((credential) => {
      const [name, namespace] = ["name", "namespace"].map((key) => stringAt(credential, "secretRef", key));
      const isIt = (each: SourceDocument): boolean => titleOf(each) === `Secret ${namespace}/${name}`;
      const isForeign = foreignTest(homes, [example.file, owner.file]);
      const isUsable = (each: SourceDocument): boolean => isIt(each) && !isForeign(each) && !isUnreadable(each);
      return present.some(isIt)
        ? []
        : (closest(repository.objectsByKind.nearest("Secret", example.file, isUsable), owner) ?? []);
    }),
  );
  assigned.give(found, "credentials", "It is the nearest Secret of the name that a step's credentials give.");
  return [...new Set(found)];
}

/** The nearest CRD of each kind that the example names. Another scenario's folder keeps its own. */
export function crdsInUse(loading: Loading, mentions: Mentions, present: readonly SourceDocument[]): SourceDocument[] {
  const { repository, index, example, assigned, settings } = loading;
  const keyOf = ({ kind, group }: Pick<Crd, "kind" | "group">): string => `${kind}.${group}`;
  const settled = new Set(
    [...present, ...appliedBy(settings)].flatMap(({ object }) => crdHeading(object) ?? []).map(keyOf),
  );
  const isForeign = foreignTest(index.scenarioFolders, [example.file, example.composition?.file ?? ""]);
  const names = mentions.matches(/CustomResourceDefinition/) ? mentions.all(/\b[a-z0-9]+(?:\.[a-z0-9-]+){2,}/g) : [];
  const found: SourceDocument[] = [];
  for (const key of new Set([...mentions.words, ...names])) {
    const isWanted = (crd: Crd): boolean => !settled.has(keyOf(crd)) && !isForeign(crd) && mentions.has(crd.group);
    for (
      let [crd] = repository.crds.nearest(key, example.file, isWanted);
      crd;
      [crd] = repository.crds.nearest(key, example.file, isWanted)
    ) {
      settled.add(keyOf(crd));
      const { objects, error } = crd.read();
      const range = error?.range ?? { file: crd.file, line: 1 };
      if (error)
        assigned.giveFile({ range, role: "none", why: `It cannot be read: ${error.message}.`, surprising: true });
      found.push(...objects.filter(isKubeObject));
    }
  }
  assigned.give(found, "required", "It is the nearest CRD for a kind that the example names.");
  return found;
}
