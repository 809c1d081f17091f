import { quote } from "../kube/go-string.ts";
import { identityOf, type Kind } from "../kube/identity.ts";
import { type JsonObject, objectAt, stringAt, valueAt } from "../kube/json.ts";
import { controllerOf, groupKind, stringMapAt, uidOf } from "../kube/metadata.ts";
import type { Revision } from "./controller.ts";
import { Failure, within } from "./failure.ts";
import type { Reconciliation } from "./reconciliation.ts";

export const COMPOSITION: Kind = { apiVersion: "apiextensions.crossplane.io/v1", kind: "Composition" };
export const REVISION: Kind = { ...COMPOSITION, kind: "CompositionRevision" };
export const COMPOSITION_LABEL = "crossplane.io/composition-name";

/** Picks one of several compatible Compositions, where Crossplane picks at random. */
type Pick = (names: readonly string[]) => string | undefined;

const nameIn = (reconciliation: Reconciliation, field: string): string | undefined =>
  stringAt(reconciliation.field(field), "name");

export const revisionNumber = (revision: JsonObject): number => Number(valueAt(revision, "spec", "revision") ?? 0);

export function composes(composition: JsonObject, { apiVersion, kind }: Kind): boolean {
  const type = objectAt(composition, "spec", "compositeTypeRef");
  return type?.apiVersion === apiVersion && type.kind === kind;
}

/** The XRD's enforced Composition; else the XR's reference; else, with no selector, the XRD's default; else by labels. */
async function selectComposition(
  reconciliation: Reconciliation,
  xrd: JsonObject | undefined,
  pick: Pick,
): Promise<void> {
  const enforced = stringAt(xrd, "spec", "enforcedCompositionRef", "name");
  if (enforced !== undefined && enforced !== nameIn(reconciliation, "compositionRef")) {
    reconciliation.setField("compositionRef", { name: enforced });
    reconciliation.emit("Normal", "CompositionSelection", "Enforced composition has been selected");
    reconciliation.save();
  }
  if (reconciliation.field("compositionRef")) return;

  const selector = reconciliation.field("compositionSelector");
  const fallback = stringAt(xrd, "spec", "defaultCompositionRef", "name");
  if (!selector && fallback !== undefined) {
    reconciliation.setField("compositionRef", { name: fallback });
    reconciliation.emit("Normal", "CompositionSelection", "Default composition has been selected");
    return;
  }
  const labelled = await reconciliation.controller.client.list(COMPOSITION, "", stringMapAt(selector, "matchLabels"));
  const compatible = labelled.filter((composition) => composes(composition, identityOf(reconciliation.xr)));
  const name = pick(compatible.map((composition) => identityOf(composition).name));
  if (name === undefined) throw new Failure("no compatible Compositions found");
  reconciliation.setField("compositionRef", { name });
  reconciliation.save();
}

async function named({ controller }: Reconciliation, kind: Kind, name: string): Promise<JsonObject> {
  const object = await controller.client.get({ ...kind, namespace: "", name });
  if (object === undefined) throw new Failure(`cannot get ${kind.kind}: ${groupKind(kind)} ${quote(name)} not found`);
  return object;
}

/** The pinned revision under the Manual policy, otherwise the latest. */
async function fetchRevision(reconciliation: Reconciliation, name: string): Promise<JsonObject> {
  const current = nameIn(reconciliation, "compositionRevisionRef");
  const policy = reconciliation.field("compositionUpdatePolicy");
  if (current !== undefined && policy === "Manual") return named(reconciliation, REVISION, current);

  const composition = await named(reconciliation, COMPOSITION, name);
  const selector =
    policy === "Automatic" ? stringMapAt(reconciliation.field("compositionRevisionSelector"), "matchLabels") : {};
  const revisions = await reconciliation.controller.client.list(REVISION, "", {
    ...selector,
    [COMPOSITION_LABEL]: name,
  });
  const [latest] = revisions
    .filter((revision) => controllerOf(revision)?.uid === uidOf(composition))
    .sort((a, b) => revisionNumber(b) - revisionNumber(a));
  if (latest === undefined) throw new Failure("no compatible CompositionRevisions found");

  const selected = identityOf(latest).name;
  if (selected !== current) {
    reconciliation.setField("compositionRevisionRef", { name: selected });
    reconciliation.save();
    reconciliation.emit("Normal", "SelectComposition", `Selected composition revision: ${selected}`);
  }
  return latest;
}

/** Chooses the Composition and its revision, and writes both choices to the XR. */
export async function selectRevision(
  reconciliation: Reconciliation,
  xrd: JsonObject | undefined,
  pick: Pick,
): Promise<Revision> {
  const before = nameIn(reconciliation, "compositionRef");
  await within("cannot select Composition", () => selectComposition(reconciliation, xrd, pick));
  const name = nameIn(reconciliation, "compositionRef") ?? "";
  reconciliation.composition = name;
  if (name !== before) reconciliation.emit("Normal", "SelectComposition", `Successfully selected composition: ${name}`);

  const selector = objectAt(xrd, "spec", "defaultCompositionRevisionSelector");
  if (
    selector &&
    !reconciliation.field("compositionRevisionSelector") &&
    !reconciliation.field("compositionRevisionRef")
  ) {
    reconciliation.setField("compositionRevisionSelector", selector);
    reconciliation.emit("Normal", "CompositionSelection", "Default revision selector has been selected");
  }
  const revision = await within("cannot fetch Composition", () => fetchRevision(reconciliation, name));
  reconciliation.composition = stringAt(revision, "metadata", "labels", COMPOSITION_LABEL) ?? name;
  return { composition: reconciliation.composition, spec: objectAt(revision, "spec") ?? {} };
}
