import { groupOf, identityOf } from "../../kube/identity.ts";
import { jsonEqual, listAt, objectAt, own, stringAt, valueAt } from "../../kube/json.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { chartOf } from "../charts.ts";
import { wishOf } from "../compositions.ts";
import { nameOf } from "../objects.ts";
import { folderOf } from "../paths.ts";
import { best, sharedFolders } from "../places.ts";
import { filesFor } from "../roles/named.ts";
import { isPlaceholder, isSkeleton, isUnreadable } from "./documents.ts";
import { withoutRivals } from "./kinship.ts";
import type { Repository } from "./repository.ts";
import { foreignTest, isOfGroup } from "./subjects.ts";

/** Where an example looks for its files. */
export interface Search {
  readonly repository: Repository;
  /** The folders that hold examples. */
  readonly homes: ReadonlySet<string>;
  /** The XRDs that `use` or their file's name gives it. */
  readonly namedXrds: readonly SourceDocument[];
}

/** Of those equally near the XR, the nearest to its Composition. One that can be read comes first. */
export function closest<T extends SourceDocument>(found: readonly T[], composition?: { file: string }): T | undefined {
  const usable = best(found, (each) => !isUnreadable(each) && !isSkeleton(each));
  const near = best(usable, ({ file }) => sharedFolders(file, composition?.file ?? ""));
  return best(near, ({ file }) => -file.split("/").length)[0];
}

function definesKind({ object }: SourceDocument, kind: string): boolean {
  return ["names", "claimNames"].some((key) => stringAt(object, "spec", key, "kind") === kind);
}

/** The XRD of an XR or a claim. Another example's is taken only for a claim, which cannot do without. */
export function xrdFor(
  { repository, homes, namedXrds }: Search,
  xr: SourceDocument,
  composition?: SourceDocument,
): SourceDocument | undefined {
  const { kind } = identityOf(xr.object);
  const named = namedXrds.find((xrd) => definesKind(xrd, kind) && isOfGroup(xrd, xr));
  if (named) return named;
  const isForeign = foreignTest(homes, [xr.file, composition?.file ?? ""]);
  const nearest = (accepts: (xrd: SourceDocument) => boolean): SourceDocument | undefined =>
    closest(
      repository.xrds.nearest(kind, xr.file, (xrd) => isOfGroup(xrd, xr) && accepts(xrd)),
      composition,
    );
  return (
    nearest((xrd) => !isForeign(xrd)) ??
    nearest(({ object }) => !composition || stringAt(object, "spec", "claimNames", "kind") === kind)
  );
}

/** The kind that is composed for an XR or a claim. */
function composedKind(xr: SourceDocument, xrd: SourceDocument | undefined): string {
  const kind = stringAt(xrd?.object, "spec", "names", "kind");
  return kind && !isPlaceholder(kind) ? kind : identityOf(xr.object).kind;
}

/** Whether Crossplane would select it: the XRD's enforced one, the reference, the selector, then the XRD's default. */
function isSelected(composition: SourceDocument, xr: SourceDocument, xrd: SourceDocument | undefined): boolean {
  const { name, labels } = wishOf(xr);
  const named = (field: string): string | undefined => stringAt(xrd?.object, "spec", field, "name");
  const wanted = named("enforcedCompositionRef") ?? name ?? (labels ? undefined : named("defaultCompositionRef"));
  if (wanted !== undefined) return nameOf(composition) === wanted || isPlaceholder(nameOf(composition));
  const has = objectAt(composition.object, "metadata", "labels");
  return isUnreadable(composition) || Object.entries(labels ?? {}).every(([key, value]) => own(has, key) === value);
}

function fitsVersion(composition: SourceDocument, xr: SourceDocument, xrd: SourceDocument | undefined): boolean {
  const { apiVersion } = identityOf(xr.object);
  const read = listAt(xrd?.object, "spec", "versions").find((each) => valueAt(each, "referenceable") === true);
  const versions = [apiVersion, `${groupOf(apiVersion)}/${stringAt(read, "name")}`];
  const composed = stringAt(composition.object, "spec", "compositeTypeRef", "apiVersion") ?? "";
  return isUnreadable(composition) || versions.includes(composed);
}

/**
 * The Compositions that fit an XR equally well: the nearest of those that it selects. If it selects none, the nearest
 * for its kind, so that the run fails as it would in a cluster.
 */
export function compositionsFor(search: Search, xr: SourceDocument, home: string): SourceDocument[] {
  const { repository, homes } = search;
  const { compositions, folder } = repository;
  const kind = composedKind(xr, xrdFor(search, xr));
  const isForeign = foreignTest(homes, [xr.file]);
  const isFilledIn = (each: SourceDocument): boolean =>
    !isSkeleton(each) || chartOf(each.file, folder.files) !== undefined;
  const ofType = compositions.nearest(kind, xr.file, (each) => isOfGroup(each, xr));
  const hasOwn = ofType.some(({ file }) => folderOf(file) === home);
  const selected = compositions.nearest(kind, xr.file, (each) => {
    if (!isOfGroup(each, xr) || !isFilledIn(each) || (hasOwn && isForeign(each))) return false;
    const xrd = xrdFor(search, xr, each);
    return isSelected(each, xr, xrd) && fitsVersion(each, xr, xrd);
  });
  const nearest = best(selected.length > 0 ? selected : ofType, (each) => !isForeign(each));
  // An xr.yaml and a composition.yaml side by side are a pair, even one that does not fit.
  const isPair = filesFor(folder, home, "xr").includes(xr.file) && filesFor(folder, home, "composition").length > 0;
  if (isPair && nearest.every(isForeign)) return [];
  const fitting = withoutRivals(nearest, xr, (each) => xrdFor(search, xr, each));
  // In the XR's folder or above it, the usual name settles a tie.
  const isNamed = ({ file }: SourceDocument): boolean =>
    sharedFolders(file, xr.file) === file.split("/").length - 1 &&
    filesFor(folder, folderOf(file), "composition").includes(file);
  const named = fitting.find(isNamed);
  if (named || selected.length === 0) return named ? [named] : fitting.slice(0, 1);
  const isRepeat = (each: SourceDocument, index: number): boolean =>
    !isUnreadable(each) && fitting.slice(0, index).some((earlier) => jsonEqual(earlier.object, each.object));
  return fitting.filter((each, index) => !isRepeat(each, index));
}
