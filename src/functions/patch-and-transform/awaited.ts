import { parseFieldPath } from "../../kube/field-path/syntax.ts";
import type { Path } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import type { Awaited, PatchNote } from "../../trace/notes.ts";
import { faultOf } from "../sdk/fault.ts";
import { readsOfSource, sourcesOf } from "./patch.ts";
import type { PlacedPatch, Plan } from "./plan.ts";
import { combines, destinationOf, RESOURCE_ROUTES, typeOf } from "./routes.ts";

type Suppliers = ReadonlyMap<string, NonNullable<Awaited["resource"]>>;

/** The fields that a required patch did not find, each with the composed resource that another patch fills it from. */
export function awaitedBy(plan: Plan, placed: PlacedPatch, note: PatchNote): Awaited[] {
  const suppliers = suppliersOf(plan);
  const missing = sourcesOf(placed.patch).flatMap(({ path, at }, index): Awaited[] => {
    const read = note.from[index];
    if (read === undefined || read.value !== undefined) return [];
    const resource = suppliers.get(keyOf(read.object === "environment", path));
    return [
      {
        text: path,
        range: plan.locator.locate([...placed.path, ...at]),
        ...(resource && { resource }),
        reads: readsOfSource(note, read),
      },
    ];
  });
  // A wildcard over a null in the destination counts as a missing source too.
  return missing.length > 0 ? missing : [{ text: note.to.path, range: placed.range }];
}

const suppliersOf = memo((plan: Plan): Suppliers => {
  const suppliers = new Map<string, { name: string; path: Path }>();
  for (const { name, patches } of plan.resources) {
    for (const { patch } of patches) {
      const route = RESOURCE_ROUTES.get(typeOf(patch));
      const from = combines(patch) ? patch.combine?.variables?.[0]?.fromFieldPath : patch.fromFieldPath;
      const path = route?.from === "observed resource" ? parsed(from ?? "") : undefined;
      if (path) suppliers.set(keyOf(route?.to === "environment", destinationOf(patch)), { name, path });
    }
  }
  return suppliers;
});

function keyOf(inEnvironment: boolean, path: string): string {
  return JSON.stringify([inEnvironment, parsed(path) ?? path]);
}

/** A bad path is reported when its patch runs. */
function parsed(path: string): Path | undefined {
  try {
    return parseFieldPath(path);
  } catch (error) {
    faultOf(error);
    return undefined;
  }
}
