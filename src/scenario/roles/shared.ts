import { InputError, type SourceDocument } from "../../kube/source.ts";
import type { Folder } from "../folder.ts";
import { isComposed, nameOf } from "../objects.ts";
import type { Role } from "../scenario.ts";
import type { AssignedRoles } from "./assigned.ts";
import { type Named, namedRole } from "./named.ts";

/** The roles that a file of the usual name fills for all the examples below its folder, and what each takes. */
const SHARED: Partial<Record<Role, { takes(document: SourceDocument): boolean; otherwise: string }>> = {
  required: { takes: (each) => nameOf(each) !== "", otherwise: "It has no metadata.name." },
  credentials: { takes: (each) => nameOf(each) !== "", otherwise: "It has no metadata.name." },
  observed: { takes: isComposed, otherwise: "It has no annotation crossplane.io/composition-resource-name." },
};

/** A file above the XR's folder may not have been meant for it, so a fault in one is a warning. */
export function sharedRole(
  folder: Folder,
  role: Role,
  use: ReadonlyMap<Role, readonly string[]>,
  { above, assigned }: { readonly above: readonly string[]; readonly assigned: AssignedRoles },
): Named | undefined {
  const rule = SHARED[role];
  if (!rule) return undefined;
  try {
    const given = namedRole(folder, role, use, above);
    assigned.skip(given?.documents.filter((each) => !rule.takes(each)) ?? [], rule.otherwise, true);
    const documents = given?.documents.filter(rule.takes) ?? [];
    return given && documents.length > 0 ? { ...given, documents } : undefined;
  } catch (error) {
    if (!(error instanceof InputError) || !error.range) throw error;
    assigned.giveFile({
      range: error.range,
      role: "none",
      why: `It cannot be read: ${error.message}.`,
      surprising: true,
    });
    return undefined;
  }
}
