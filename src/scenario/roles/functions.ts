import { builtInCalled, builtInOfStep } from "../../functions/registry.ts";
import { type JsonObject, stringAt } from "../../kube/json.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { isFunction, nameOf } from "../objects.ts";
import { folderOf, isWithin } from "../paths.ts";
import { sharedFolders } from "../places.ts";
import { dependedFunctions, embeddedFunction } from "../project.ts";
import { isUnreadable } from "../repository/documents.ts";
import { closest } from "../repository/selection.ts";
import { foreignTest } from "../repository/subjects.ts";
import { isConverted } from "../resources-mode.ts";
import type { Loading } from "./loading.ts";

/** A step, and the Composition or Operation that it is written in. */
export interface OwnedStep {
  readonly step: JsonObject;
  readonly index: number;
  readonly owner: SourceDocument;
}

export function functionNameOf({ step }: OwnedStep): string {
  return stringAt(step, "functionRef", "name") ?? "";
}

/** The Functions of the packages that a file is part of. */
function dependencies({ repository }: Loading, file: string): SourceDocument[] {
  const above = repository.packages.filter((each) => !isUnreadable(each) && isWithin(file, folderOf(each.file)));
  return above.toSorted((a, b) => sharedFolders(b.file, file) - sharedFolders(a.file, file)).flatMap(dependedFunctions);
}

function dependedOn(loading: Loading, owned: OwnedStep): SourceDocument[] {
  const depended = dependencies(loading, owned.owner.file);
  const installed = depended.filter((each) => nameOf(each) === functionNameOf(owned)).slice(0, 1);
  loading.assigned.give(
    installed,
    "functions",
    "The package depends on it, and the package manager gives it this name.",
  );
  return installed;
}

/** The step runs, since the Function may be installed some other way. */
function warnOfOtherName(loading: Loading, owned: OwnedStep, depended: readonly SourceDocument[]): void {
  const [name, builtIn] = [functionNameOf(owned), builtInOfStep(owned.step)];
  const same = builtIn && depended.find((each) => builtInCalled(nameOf(each)) === builtIn);
  if (!same || isConverted(owned.owner) || loading.repository.functions.has(`Function ${name}`)) return;
  loading.assigned.giveFiles([same.file], "functions", "It lists the Functions that the package depends on.");
  loading.warnings.push({
    message: `This step calls "${name}", but ${same.file} installs that function as "${nameOf(same)}". In a cluster it fails unless a Function named "${name}" is installed too.`,
    range: owned.owner.locate(["spec", "pipeline", owned.index, "functionRef", "name"]),
  });
}

function findFunction(loading: Loading, owned: OwnedStep): SourceDocument[] {
  const { repository, example, homes, assigned } = loading;
  const name = functionNameOf(owned);
  const isForeign = foreignTest(homes, [example.file, owned.owner.file]);
  const nearest = (key: string): SourceDocument[] => {
    const found = repository.functions.nearest(key, example.file, (each) => !isForeign(each));
    return [closest(found, owned.owner) ?? []].flat();
  };
  const [written] = nearest(`Function ${name}`);
  if (written) {
    const config = stringAt(written.object, "spec", "runtimeConfigRef", "name") ?? "default";
    const documents = [written, ...nearest(`DeploymentRuntimeConfig ${config}`)];
    assigned.give(documents, "functions", "It is the nearest Function of this name, or its runtime config.");
    return documents;
  }
  const installed = dependedOn(loading, owned);
  if (installed.length === 0 && !embeddedFunction(name, repository.folder.files))
    warnOfOtherName(loading, owned, dependencies(loading, owned.owner.file));
  return installed;
}

/** A list beside the XR says what is installed. Functions further away are no claim that others are not. */
function listBeside({ repository, example, named }: Loading): readonly SourceDocument[] {
  const given = named.get("functions");
  if (given || example.home !== "") return given?.documents ?? [];
  const { folder, setAside } = repository;
  const paths = folder.listing.paths.filter((path) => /^[^/]+\.(?:ya?ml|json)$/i.test(path) && !setAside.has(path));
  return paths.flatMap((path) => folder.scan(path).objects.filter(isFunction));
}

export function chooseFunctions(
  loading: Loading,
  steps: readonly OwnedStep[],
  isOwn: (step: OwnedStep) => boolean,
): { functions: SourceDocument[]; listsAllFunctions: boolean } {
  const { assigned, named } = loading;
  const beside = listBeside(loading);
  const given = named.get("functions");
  if (given) assigned.giveNamed("functions", given);
  assigned.give(beside, "functions", "It is a Function.");
  // A package installs its dependencies, whatever a list says.
  const unlisted =
    beside.length > 0 ? steps.filter((step) => !beside.some((each) => nameOf(each) === functionNameOf(step))) : [];
  const once = new Map(unlisted.map((step) => [functionNameOf(step), step]));
  const listed = [...beside, ...[...once.values()].flatMap((step) => dependedOn(loading, step))];
  const names = new Set(listed.filter(isFunction).map(nameOf));
  const missing = steps.filter((each) => !names.has(functionNameOf(each)));
  // The list cannot be expected to cover a converted Composition, implied code, or another folder's nested XRs.
  const listsAllFunctions = names.size > 0 && missing.every((each) => isOwn(each) && !isConverted(each.owner));
  const searched = listsAllFunctions ? (given ? [] : steps.filter((each) => !missing.includes(each))) : missing;
  const found = searched.flatMap((each) => findFunction(loading, each));
  const byName = new Map(found.map((each) => [`${each.object.kind} ${nameOf(each)}`, each]));
  return { functions: assigned.distinct([...listed, ...byName.values()]), listsAllFunctions };
}
