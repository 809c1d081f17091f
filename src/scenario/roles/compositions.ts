import { identityOf, versionOf } from "../../kube/identity.ts";
import { listAt, stringAt } from "../../kube/json.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import { claimBehind } from "../claims.ts";
import { checkPipeline, definedType, labelMismatch, modeError, selectableBy, typeMismatch } from "../compositions.ts";
import { refuseUnrendered } from "../foreign-syntax.ts";
import { titleOf, typeOf } from "../objects.ts";
import { inFolder } from "../paths.ts";
import { readable } from "../repository/documents.ts";
import { compositionsFor } from "../repository/selection.ts";
import type { Loading } from "./loading.ts";
import { filesFor } from "./named.ts";

/** The Compositions that the example's own XRs may select, as they are written. The first XR's comes first. */
export function ownCompositions(loading: Loading, xrs: readonly SourceDocument[]): SourceDocument[] {
  const { example, named, assigned } = loading;
  const given = named.get("composition");
  const chosen = xrs.flatMap((xr, index) =>
    index === 0 ? (example.composition ?? []) : compositionsFor(loading, xr, example.home).slice(0, 1),
  );
  // A named file is in the cluster whole, unless the XR selects a Composition in another.
  if (given && chosen.every(({ file }) => given.paths.includes(file))) {
    assigned.giveNamed("composition", given);
    return [...given.documents];
  }
  const own = [...new Set(chosen)].map(readable);
  for (const each of own) assigned.give([each], "composition", "It is the nearest Composition that the XR selects.");
  return assigned.distinct(own);
}

export function missingComposition({ repository, example }: Loading, xr: SourceDocument): InputError {
  const { kind } = identityOf(xr.object);
  const [claimed] = repository.compositions.nearest(`X${kind}`, xr.file);
  const claim = identityOf(claimBehind(xr)).kind;
  const [misdirected] = repository.compositions.nearest(claim, xr.file);
  if (misdirected)
    return new InputError(
      `this Composition is for ${claim}, which is the claim's kind; a Composition names the XR's kind, ${kind}`,
      misdirected.locate(["spec", "compositeTypeRef", "kind"]),
    );
  const [file] = filesFor(repository.folder, example.home, "composition");
  const advice = `put one in ${file ?? inFolder(example.home, "composition.yaml")}, or add a CUE module or *.hcl files to run without one`;
  return (
    (claimed && mismatchWithAdvice(xr, readable(claimed))) ??
    new InputError(
      `the scenario has no Composition for ${titleOf(xr)}: ${advice}`,
      file ? { file, line: 1 } : xr.locate(["kind"]),
    )
  );
}

function mismatchWithAdvice(xr: SourceDocument, composition: SourceDocument): InputError | undefined {
  const error = typeMismatch(xr, composition);
  const isClaimLike =
    stringAt(composition.object, "spec", "compositeTypeRef", "kind") === `X${identityOf(xr.object).kind}`;
  return error && isClaimLike
    ? new InputError(`${error.message}. If this is a claim, add the XRD that offers it`, error.range)
    : error;
}

/** A cluster converts between the versions that an XRD serves, and reports for itself that no Composition fits. */
function isServed(xr: SourceDocument, xrds: readonly SourceDocument[]): boolean {
  const version = versionOf(identityOf(xr.object).apiVersion);
  const xrd = xrds.find((each) => definedType(each) === typeOf(xr.object));
  return listAt(xrd?.object, "spec", "versions").some((each) => stringAt(each, "name") === version);
}

/** Refuses, in upstream's order, what would keep an XR from ever reaching a pipeline. Returns those that can run. */
export function checkCompositions(
  { settings, assigned }: Loading,
  { xrs, xrds, own }: Record<"xrs" | "xrds" | "own", readonly SourceDocument[]>,
): SourceDocument[] {
  const isRender = settings.world === "render";
  for (const composition of own) refuseUnrendered(composition);
  for (const xr of isRender ? xrs.slice(0, 1) : xrs) {
    const selectable = selectableBy(xr, own);
    const [first = own[0]] = selectable;
    if (!first) continue;
    const fits = selectable.some((composition) => !typeMismatch(xr, composition)) || (!isRender && isServed(xr, xrds));
    const error =
      (fits ? undefined : mismatchWithAdvice(xr, first)) ??
      (isRender && selectable.length === 1 ? labelMismatch(xr, first) : undefined) ??
      (selectable.length > 0 && selectable.every((each) => modeError(each, settings))
        ? modeError(first, settings)
        : undefined);
    if (error) throw error;
  }
  return own.filter((composition) => {
    const error = modeError(composition, settings);
    if (error) assigned.skip([composition], `${error.message}.`, true);
    else checkPipeline(composition, settings.world);
    return !error;
  });
}
