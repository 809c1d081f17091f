import { identityOf, versionOf } from "../../kube/identity.ts";
import { listAt, stringAt } from "../../kube/json.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import { checkPipeline, composedType, labelMismatch, modeError, selectableBy, typeMismatch } from "../compositions.ts";
import { filesNamed } from "../defaults.ts";
import { refuseUnrendered } from "../foreign-syntax.ts";
import { isComposition, titleOf, typeOf } from "../objects.ts";
import { blameUnreadable, nearestFirst, type Sorting } from "./sorting.ts";
import { definedType } from "./xrs.ts";

/** The Compositions for the XRs' own kinds, which must be in one file for each kind. */
export function ownCompositions(
  { named, loose, ledger }: Sorting,
  xrs: readonly SourceDocument[],
): readonly SourceDocument[] {
  const given = named.get("composition");
  if (given) return given;
  const found = loose.documents.filter(isComposition);
  const types = new Set(xrs.map(({ object }) => typeOf(object)));
  return [...types].flatMap((type) => {
    const ofType = found.filter((composition) => composedType(composition) === type);
    const selectable = new Set(
      xrs.filter(({ object }) => typeOf(object) === type).flatMap((xr) => selectableBy(xr, ofType)),
    );
    const kind = type.slice(0, type.indexOf("."));
    const file = ledger.choose("composition", `the Composition for ${kind}`, [...selectable])[0]?.file;
    const chosen = ofType.filter((composition) => composition.file === file);
    ledger.give(chosen, "composition", `It is the Composition for ${kind}.`);
    return chosen;
  });
}

/** The other Compositions of the folder, which stay available for nested XRs. */
export function otherCompositions(sorting: Sorting, own: readonly SourceDocument[]): SourceDocument[] {
  const { loose, ledger, settings } = sorting;
  const taken = new Map(own.map((composition) => [composedType(composition), composition.file]));
  const others = ledger.open(loose.documents.filter(isComposition)).filter((composition) => {
    const rival = taken.get(composedType(composition));
    const fault = rival
      ? `The Composition in ${rival} is used for this kind`
      : modeError(composition, settings)?.message;
    if (fault) ledger.pass([composition], `${fault}.`);
    return !fault;
  });
  ledger.give(others, "composition", "It is a Composition, available for nested XRs.");
  return nearestFirst(others, own[0]?.file ?? "");
}

export function missingComposition(sorting: Sorting, xr: SourceDocument): InputError {
  blameUnreadable(sorting, ["Composition"]);
  const others = sorting.loose.documents.filter(isComposition);
  const mismatch = others[0] && others.length === 1 ? mismatchWithAdvice(xr, others[0]) : undefined;
  const [file] = filesNamed(sorting.folder.files, "composition");
  const advice = `put one in ${file ?? "composition.yaml"}, or add a CUE module or *.hcl files to run without one`;
  return (
    mismatch ??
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
  { settings, ledger }: Sorting,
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
    if (error) ledger.pass([composition], `${error.message}.`, true);
    else checkPipeline(composition, settings.world);
    return !error;
  });
}
