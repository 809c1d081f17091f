import type { Path } from "../../kube/json.ts";
import type { Locator, SourceRange } from "../../kube/source.ts";
import type { Notes } from "../../trace/notes.ts";
import { Fault, within } from "../sdk/fault.ts";
import { compileRegexps, type Regexps } from "../sdk/regexp.ts";
import type { Input, Patch, Template } from "./input.ts";
import { regexpSources } from "./transforms/apply.ts";
import { validateInput } from "./validate.ts";

/** A patch and where it is written, which for one from a patch set is in the set. */
export interface PlacedPatch {
  readonly patch: Patch;
  readonly path: Path;
  readonly range: SourceRange;
  readonly patchSet?: string;
}

export interface PlannedResource {
  readonly name: string;
  readonly template: Template;
  readonly path: Path;
  readonly range: SourceRange;
  /** With patch sets inlined. */
  readonly patches: readonly PlacedPatch[];
}

/** All that follows from the input alone, so that it is worked out once and not on every reconcile. */
export interface Plan {
  readonly input: Input;
  readonly locator: Locator;
  readonly regexps: Regexps;
  readonly environmentPatches: readonly PlacedPatch[];
  readonly resources: readonly PlannedResource[];
  readonly secretPatches: readonly PlacedPatch[];
  readonly ignored: NonNullable<Notes["ignored"]>;
}

export async function planOf(input: Input, locator: Locator): Promise<Plan> {
  const { patchSets = [], resources = [], environment, writeConnectionSecretToRef } = input;
  const transforms = [...patchSets, ...resources, environment, writeConnectionSecretToRef]
    .flatMap((owner) => owner?.patches ?? [])
    .flatMap((patch) => patch.transforms ?? []);
  const regexps = await compileRegexps(transforms.flatMap(regexpSources));
  within("invalid Function input", [], () => validateInput(input, regexps));

  const place = (owner: Path, patches: readonly Patch[] = [], patchSet?: string): PlacedPatch[] =>
    patches.map((patch, index) => {
      const path = [...owner, "patches", index];
      return { patch, path, range: locator.locate(path), patchSet };
    });
  const sets = new Map(patchSets.map(({ name, patches }, index) => [name, place(["patchSets", index], patches, name)]));
  const ignored: Plan["ignored"][number][] = [];
  const inline = (placed: PlacedPatch): PlacedPatch[] => {
    const { type, patchSetName, ...others } = placed.patch;
    if (type !== "PatchSet") return [placed];
    for (const field of Object.keys(others)) {
      const range = locator.locate([...placed.path, field]);
      ignored.push({ message: `${field} has no effect on a patch of type PatchSet`, range });
    }
    const set = sets.get(patchSetName);
    if (set) return set;
    const message = `cannot resolve PatchSets: cannot find PatchSet by name ${patchSetName}`;
    throw new Fault(message, [...placed.path, "patchSetName"]);
  };
  return {
    input,
    locator,
    regexps,
    environmentPatches: place(["environment"], environment?.patches),
    resources: resources.map((template, index) => {
      const path = ["resources", index];
      const patches = place(path, template.patches).flatMap(inline);
      return { name: template.name ?? "", template, path, range: locator.locate(path), patches };
    }),
    secretPatches: place(["writeConnectionSecretToRef"], writeConnectionSecretToRef?.patches),
    ignored,
  };
}
