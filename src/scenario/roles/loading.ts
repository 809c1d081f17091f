import type { SourceDocument } from "../../kube/source.ts";
import type { Found, Index } from "../examples.ts";
import type { Search } from "../repository/selection.ts";
import type { Role, Scenario, Settings } from "../scenario.ts";
import type { AssignedRoles } from "./assigned.ts";
import type { Named } from "./named.ts";

/** What the parts of the loader share while they load one example. */
export interface Loading extends Search {
  readonly index: Index;
  readonly example: Found;
  readonly settings: Settings;
  /** The roles that `use` or a file's name filled. */
  readonly named: ReadonlyMap<Role, Named>;
  /** The named roles that take nothing more, because `use` or a file beside the XR filled them. */
  readonly filled: ReadonlySet<Role>;
  readonly assigned: AssignedRoles;
  readonly warnings: Scenario["warnings"][number][];
}

/** The documents that the timeline applies. */
export function appliedBy({ timeline }: Settings): SourceDocument[] {
  return timeline.flatMap((event) => (event.type === "apply" ? [event.document] : []));
}
