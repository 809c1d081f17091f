import { groupOf, identityOf } from "../../kube/identity.ts";
import { jsonEqual, stringAt } from "../../kube/json.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import { compositeType } from "../claims.ts";
import { composedType } from "../compositions.ts";
import { filesNamed } from "../defaults.ts";
import { refuseUnrendered } from "../foreign-syntax.ts";
import { isComposed, isComposition, isXrd, titleOf, typeOf } from "../objects.ts";
import { requireName } from "./named.ts";
import { blameUnreadable, type Sorting } from "./sorting.ts";

export function definedType({ object }: SourceDocument): string {
  return `${stringAt(object, "spec", "names", "kind")}.${stringAt(object, "spec", "group")}`;
}

function isCustom({ object }: SourceDocument): boolean {
  const group = groupOf(identityOf(object).apiVersion);
  return group.includes(".") && !/(?:^|\.)(?:k8s\.io|(?:pkg|apiextensions|dev)\.crossplane\.io)$/.test(group);
}

function missingXr(sorting: Sorting, compositions: readonly SourceDocument[]): InputError {
  const types = [...compositions.map(composedType), ...sorting.claims.keys()];
  blameUnreadable(
    sorting,
    types.map((type) => type.slice(0, type.indexOf("."))),
  );
  const [file] = filesNamed(sorting.folder.files, "xr");
  const [composition] = compositions;
  const kind = stringAt(composition?.object, "spec", "compositeTypeRef", "kind");
  const wanted = kind ? `an object of kind ${kind}, or a claim of it beside its XRD,` : "a composite resource";
  const range = file ? { file, line: 1 } : composition?.locate(["spec", "compositeTypeRef"]);
  return new InputError(`the scenario has no XR: put ${wanted} in ${file ?? "xr.yaml"}`, range);
}

function byContent(
  sorting: Sorting,
  compositions: readonly SourceDocument[],
  xrds: readonly SourceDocument[],
): SourceDocument[] {
  const { loose, claims, ledger } = sorting;
  const types = new Set(compositions.length > 0 ? compositions.map(composedType) : xrds.map(definedType));
  // Code that runs without a Composition or an XRD names no kind, so any custom object at the top could be its XR.
  const couldBe = (document: SourceDocument): boolean =>
    types.size > 0 ? types.has(compositeType(document, claims)) : isCustom(document) && !document.file.includes("/");
  const candidates = loose.documents.filter((document) => couldBe(document) && !isComposed(document));
  const xrs = ledger.choose("xr", "the XR", candidates);
  const chosen = types.size > 0 ? xrs : xrs.filter(({ object }) => typeOf(object) === typeOf(xrs[0]?.object));
  ledger.give(chosen, "xr", "It is of the kind that is composed, or a claim of it.");
  return chosen;
}

function withoutRepeats(xrs: readonly SourceDocument[], { ledger, settings }: Sorting): SourceDocument[] {
  const seen = new Map<string, SourceDocument>();
  for (const xr of xrs) {
    refuseUnrendered(xr);
    if (settings.world === "render") continue;
    requireName(xr);
    const first = seen.get(titleOf(xr));
    if (first && !jsonEqual(first.object, xr.object)) {
      const { file, line } = first.locate([]);
      throw new InputError(
        `${titleOf(xr)} is also written, differently, at ${file}:${line}; remove or rename one`,
        xr.locate([]),
      );
    }
    seen.set(titleOf(xr), xr);
  }
  return ledger.distinct(xrs);
}

/** The XRs or claims to run, at least one; and what stood beside them in their file without being one. */
export function chooseXrs(
  sorting: Sorting,
  xrds: readonly SourceDocument[],
): { xrs: SourceDocument[]; beside: SourceDocument[] } {
  const { named, loose, claims } = sorting;
  const given = named.get("xr");
  const found = loose.documents.filter(isComposition);
  const compositions = named.get("composition") ?? found;
  const types = new Set([...[...compositions, ...found].map(composedType), ...xrds.filter(isXrd).map(definedType)]);
  if (given && !given.some((document) => types.has(compositeType(document, claims)))) {
    types.add(typeOf((given.find(isCustom) ?? given[0])?.object));
  }
  const isXr = (document: SourceDocument): boolean => types.has(compositeType(document, claims));
  const xrs = given ? given.filter(isXr) : byContent(sorting, compositions, xrds);
  if (xrs.length === 0 && compositions.length === 0) blameUnreadable(sorting, ["Composition"]);
  if (xrs.length === 0) throw missingXr(sorting, compositions);
  return { xrs: withoutRepeats(xrs, sorting), beside: given?.filter((document) => !isXr(document)) ?? [] };
}
