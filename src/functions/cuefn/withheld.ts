import { memo } from "../../kube/memo.ts";
import type { Withheld } from "../../trace/notes.ts";
import { heldBy, isChosen, type Guard as Judged } from "../sdk/guards.ts";
import type { Declaration, Guard } from "./binary.ts";
import { evaluateExpression } from "./expression.ts";
import type { Build } from "./modules.ts";
import { declarationsOf, type Outline } from "./outline.ts";
import { readOf } from "./reads.ts";
import type { Rendered } from "./render.ts";

type Holds = (condition: string) => boolean | undefined;

/**
 * The resources that the module declares under an `if` or `for` and did not emit. A computed name is only known from
 * `existing`: the resources that were composed earlier and that no step has asked for so far.
 */
export function withheldResources(
  outline: Outline,
  emitted: readonly string[],
  existing: readonly string[],
  holds: Holds,
): Withheld[] {
  const passed = passedGuards(outline, emitted);
  const absent = new Set([...outline.resources.fixed.keys(), ...existing]);
  for (const name of emitted) absent.delete(name);
  return [...absent].flatMap((name): Withheld[] => {
    const [declaration] = declarationsOf(outline.resources, name);
    if (!declaration || !isTelling(declaration)) return [];
    const suspects = declaration.guards.filter((guard) => !passed.has(placeOf(guard)));
    const guards = judged(suspects.length > 0 ? suspects : declaration.guards, holds, declaration.label.length === 1);
    const held = heldBy(guards);
    // With no guard to blame, a loop has merely stopped giving this name.
    return held.waitsFor.length > 0
      ? [{ cause: "guard", block: "resource", name, range: declaration.range, ...held }]
      : [];
  });
}

/** A fixed name is absent only if a guard failed, so where none is seen to fail, those that cannot be told are blamed. */
function judged(suspects: readonly Guard[], holds: Holds, isFixed: boolean): Judged[] {
  const guards = suspects.map(({ keyword, text, range, parts }) => {
    const isOnlyCause = isFixed && suspects.length === 1 && parts.length === 1;
    const judge = (part: string): boolean | undefined =>
      isOnlyCause ? false : holds(keyword === "if" ? part : `len([for _ in ${part} {0}]) > 0`);
    return { text, range, parts: parts.map((part) => ({ holds: judge(part.text), reads: part.reads.map(readOf) })) };
  });
  const isExplained = guards.some(({ parts }) => parts.some((part) => part.holds === false));
  const untold =
    isFixed && !isExplained ? guards.filter(({ parts }) => parts.some((part) => part.holds === undefined)) : [];
  // Of several that may have failed, one that the XR chose would wrongly be taken for certain.
  const waiting = untold.filter(({ parts }) => !parts.every(({ reads }) => reads.every(isChosen)));
  return guards.map((guard) => ({ ...guard, closed: (waiting.length > 0 ? waiting : untold).includes(guard) }));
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

const verdictsOf = memo((_rendered: Rendered) => new Map<string, boolean | undefined>());

/** Undefined for a condition that needs the variable of an enclosing loop. */
export function holds(build: Build, rendered: Rendered, condition: string): boolean | undefined {
  const known = verdictsOf(rendered);
  if (!known.has(condition)) {
    const answer = evaluateExpression(build, rendered, condition);
    known.set(condition, "value" in answer ? answer.value === true : undefined);
  }
  return known.get(condition);
}
