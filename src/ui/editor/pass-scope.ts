import type { Json } from "../../kube/json.ts";
import type { Notes } from "../../trace/notes.ts";
import { type Session, selectedPass } from "../session/store.ts";

/** The notes of the selected pass, then those of the last pass of every other step. */
export function notesOnScreen(session: Session): Notes[] {
  const selected = selectedPass(session);
  const others = (session.reconcile?.steps ?? []).filter((step) => step !== selected?.step);
  return [selected?.pass, ...others.map(({ passes }) => passes.at(-1))].flatMap((pass) => pass?.notes ?? []);
}

/** The values that code could name in a pass, by the first word of their path. */
export function scopeOf({ saw, locals = [] }: Notes): ReadonlyMap<string, Json> {
  const scope = new Map(locals.flatMap(({ name, value }) => (value === undefined ? [] : [[name, value]])));
  return saw ? scope.set(saw.root, saw.value) : scope;
}
