import { differences, pathOf } from "../kube/differences.ts";
import { printFieldPath } from "../kube/field-path/syntax.ts";
import { identityOf } from "../kube/identity.ts";
import type { JsonObject, Path } from "../kube/json.ts";
import { sortedEntries } from "../kube/order.ts";
import type { SourceRange } from "../kube/source.ts";
import { authored } from "./authored.ts";
import type { Composed, EndState } from "./end-state.ts";
import { renames } from "./renames.ts";
import type { Deletion, FieldChange, Review, Subject } from "./review.ts";
import type { Concealer } from "./secrets.ts";

export interface Sides {
  readonly before: EndState;
  readonly after: EndState;
  /** Keys that were deleted between the two, whether or not they came back. */
  readonly deletedOnTheWay: ReadonlySet<string>;
  readonly conceal: Concealer;
  /** Where the new files write a resource, or one of its fields. */
  placeOf(composed: Composed, path?: Path): SourceRange | undefined;
  /** Where the new files leave out what the old ones wrote. */
  placeOfDeleted(resource: string, composed: Composed): SourceRange | undefined;
}

function authoredParts({ resources, xrs }: EndState): Map<string, JsonObject> {
  const nested = new Set(xrs.map(({ prefix }) => prefix));
  const sorted = sortedEntries(Object.fromEntries(resources));
  return new Map(sorted.map(([key, { object }]) => [key, authored(object, nested.has(`${key}/`))]));
}

/** What happened to each resource between two states. */
export function compareResources(sides: Sides): Pick<Review, "deleted" | "changed" | "created"> {
  const { before, after, deletedOnTheWay, conceal } = sides;
  const [old, now] = [authoredParts(before), authoredParts(after)];
  const gone = new Map([...old].filter(([key]) => !now.has(key)));
  const fresh = new Map([...now].filter(([key]) => !old.has(key)));
  const renamed = renames(gone, fresh);
  const subject = (resource: string, { object }: Composed, range: SourceRange | undefined): Subject => ({
    resource,
    kind: identityOf(object).kind,
    range,
  });

  const deleted: Deletion[] = [];
  const changed: FieldChange[] = [];
  for (const [key, was] of old) {
    const [earlier, later, is] = [before.resources.get(key), after.resources.get(key), now.get(key)];
    if (!earlier) continue;
    if (!later || !is || deletedOnTheWay.has(key)) {
      const renamedTo = renamed.get(key);
      const successor = later ?? after.resources.get(renamedTo ?? key);
      const range = successor ? sides.placeOf(successor) : sides.placeOfDeleted(key, earlier);
      deleted.push({ ...subject(key, earlier, range), ...(later ? { comesBack: true } : { renamedTo }) });
      continue;
    }
    for (const difference of differences(was, is)) {
      const path = pathOf(difference);
      changed.push({
        ...subject(key, later, sides.placeOf(later, path)),
        path: conceal.text(printFieldPath(path)),
        before: conceal.field(difference.before, path, [was, is]),
        after: conceal.field(difference.after, path, [was, is]),
      });
    }
  }
  const created = [...fresh.keys()].flatMap((key) => {
    const composed = after.resources.get(key);
    return composed ? subject(key, composed, sides.placeOf(composed)) : [];
  });
  return { deleted, changed, created };
}
