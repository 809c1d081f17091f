import { memo } from "../../kube/memo.ts";
import type { Awaited, Withheld } from "../../trace/notes.ts";
import type { Declaration, Guard } from "./binary.ts";
import { evaluateExpression } from "./expression.ts";
import type { Build } from "./modules.ts";
import { contains, declarationsOf, type Outline } from "./outline.ts";
import type { Rendered } from "./render.ts";

/**
 * The resources that the module declares under an `if` or `for` and did not emit. A computed name is only known from
 * `existing`: the resources that were composed earlier and that no step has asked for so far.
 */
export function withheldResources(
  outline: Outline,
  emitted: readonly string[],
  existing: readonly string[],
  holds: (guard: Guard) => boolean | undefined,
): Withheld[] {
  const passed = passedGuards(outline, emitted);
  const absent = new Set([...outline.resources.fixed.keys(), ...existing]);
  for (const name of emitted) absent.delete(name);
  return [...absent].flatMap((name): Withheld[] => {
    const [declaration] = declarationsOf(outline.resources, name);
    if (!declaration || !isTelling(declaration)) return [];
    const suspects = declaration.guards.filter((guard) => !passed.has(placeOf(guard)));
    const guards = culprits(suspects.length > 0 ? suspects : declaration.guards, holds);
    const waitsFor = guards.map((guard) => awaited(outline, guard));
    return [{ cause: "guard", block: "resource", name, range: declaration.range, waitsFor }];
  });
}

/** CUE stops at the first guard that fails. Where that cannot be told, all that may have failed are named. */
function culprits(suspects: readonly Guard[], holds: (guard: Guard) => boolean | undefined): readonly Guard[] {
  if (suspects.length === 1) return suspects;
  const failing = suspects.find((guard) => holds(guard) === false);
  return failing ? [failing] : suspects.filter((guard) => holds(guard) === undefined);
}

/** A wholly computed label would claim every name, and `_name` and `#Name` are no resources. */
function isTelling({ label, guards }: Declaration): boolean {
  return guards.length > 0 && label.join("") !== "" && !/^[_#]/.test(label[0] ?? "");
}

/** A guard is known to hold when a resource that is declared nowhere but under it was emitted. */
function passedGuards(outline: Outline, emitted: readonly string[]): Set<string> {
  return new Set(
    emitted.flatMap((name) => {
      const [first, ...others] = declarationsOf(outline.resources, name).map(({ guards }) => guards.map(placeOf));
      return first?.filter((place) => others.every((places) => places.includes(place))) ?? [];
    }),
  );
}

function placeOf({ range }: Guard): string {
  return `${range.file}:${range.line}:${range.column}`;
}

function awaited({ observedReads }: Outline, { text, range }: Guard): Awaited {
  const reads = observedReads.filter((read) => contains(range, read.range));
  const [name, ...path] = reads.sort((a, b) => b.path.length - a.path.length)[0]?.path ?? [];
  return name === undefined ? { text, range } : { text, range, resource: { name, path } };
}

const verdictsOf = memo((_rendered: Rendered) => new Map<string, boolean | undefined>());

/** Undefined for a guard that needs the variable of an enclosing loop. */
export function guardHolds(build: Build, rendered: Rendered, { keyword, text }: Guard): boolean | undefined {
  const condition = keyword === "if" ? text : `len([for _ in ${text} {0}]) > 0`;
  const known = verdictsOf(rendered);
  if (!known.has(condition)) {
    const answer = evaluateExpression(build, rendered, condition);
    known.set(condition, "value" in answer ? answer.value === true : undefined);
  }
  return known.get(condition);
}
