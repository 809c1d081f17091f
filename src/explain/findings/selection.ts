import { claimOfXr } from "../../kube/claim.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { objectAt } from "../../kube/json.ts";
import { groupKind, type Labels, labelsOf, stringMapAt } from "../../kube/metadata.ts";
import { composedType } from "../../scenario/compositions.ts";
import { setValue } from "../../scenario/edits/values.ts";
import type { Reconcile } from "../../trace/trace.ts";
import { type Evidence, type ReconcileRun, writtenXr } from "../evidence.ts";
import { offer } from "../fixes/edits.ts";
import type { Report } from "../occurrence.ts";
import { isSlip } from "../spelling.ts";

export const foundNoComposition = ({ error }: Reconcile): boolean =>
  error === "cannot select Composition: no compatible Compositions found";

const pairs = (labels: Labels): string =>
  Object.entries(labels)
    .map(([key, value]) => `${key}=${value}`)
    .join(", ");

/** An XR's selector is a lookup by labels too, of Compositions. */
export function noComposition(evidence: Evidence, run: ReconcileRun): Partial<Report> {
  const { files, scenario } = evidence;
  const { reconcile, lane } = run;
  const xr = reconcile.composite ?? {};
  const path = [
    "spec",
    ...(objectAt(xr, "spec", "crossplane") ? ["crossplane"] : []),
    "compositionSelector",
    "matchLabels",
  ];
  const wanted = stringMapAt(xr, ...path);
  const offered = scenario.compositions.filter((each) => composedType(each) === groupKind(reconcile.xrKind));
  const values = (key: string): string[] => offered.flatMap(({ object }) => labelsOf(object)[key] ?? []);
  const [key, value = ""] = Object.entries(wanted).find(([each, given]) => !values(each).includes(given)) ?? [];
  const meant = key === undefined ? undefined : values(key).find((each) => isSlip(value, each));

  const field = key === undefined ? path : [...path, key];
  const range = writtenXr(evidence, run)?.locate(field);
  const claim = claimOfXr(xr);
  const what = pairs(wanted) ? `has the labels ${pairs(wanted)}` : `is for ${reconcile.xrKind.apiVersion}`;
  const hidden = claim ? ` Its claim, ${displayName(claim)}, shows none of this: it is Synced, and Waiting.` : "";
  return {
    message: `${lane} finds no Composition: none of its kind ${what}.${meant ? ` Did you mean "${meant}"?` : ""}${hidden}`,
    range,
    candidates: offered.slice(0, 5).map(({ object }) => ({
      object: displayName(identityOf(object)),
      differs: pairs(labelsOf(object)) ? `has ${pairs(labelsOf(object))}` : "has no labels",
    })),
    fixes: range && meant ? offer(`Change to ${meant}`, () => setValue(files, range, field, meant)) : [],
  };
}
