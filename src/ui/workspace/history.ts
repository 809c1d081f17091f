import type { Files } from "../../kube/source.ts";
import type { Changes } from "./changes.ts";
import { mergeText } from "./merge.ts";

/** What a button did: the files that it changed, as they were before and after. Typing is the editor's to undo. */
export interface Action {
  readonly label: string;
  readonly before: Changes;
  readonly after: Changes;
}

/** The next action to undo, and the next to redo, come last. */
export interface History {
  readonly undo: readonly Action[];
  readonly redo: readonly Action[];
}

export type Direction = keyof History;

export const NO_HISTORY: History = { undo: [], redo: [] };

export function actionOf(files: Files, after: Changes, label: string): Action {
  return { label, before: new Map([...after.keys()].map((path) => [path, files.get(path)])), after };
}

/** The file that took the place of one that is gone, if the action was a rename. */
function renamedTo({ before, after }: Action, path: string): string | undefined {
  return [...after].find(([other, text]) => before.get(other) === undefined && text === before.get(path))?.[0];
}

/** The id of an example after an action, which differs if the action renamed its XR's file. */
export function exampleAfter(action: Action, example: string | undefined): string | undefined {
  const gone = [...action.after].find(
    ([path, text]) => text === undefined && example?.replace(/[#@].*/, "") === path,
  )?.[0];
  const renamed = gone === undefined ? undefined : renamedTo(action, gone);
  return renamed === undefined ? example : renamed + example?.slice(gone?.length);
}

/** The changes that take an action back, and keep what has been typed since on other lines. */
function reversal(files: Files, action: Action): Changes {
  const changes = new Map<string, string | undefined>();
  for (const [path, earlier] of action.before) {
    const [later, now] = [action.after.get(path), files.get(path)];
    let text = earlier;
    if (earlier !== undefined && later === undefined) text = files.get(renamedTo(action, path) ?? "") ?? earlier;
    else if (earlier !== undefined && later !== undefined && now !== undefined)
      text = mergeText(later, earlier, now).text;
    if (text !== now) changes.set(path, text);
  }
  return changes;
}

/**
 * Undoes or redoes the nearest action that still makes a difference. The way back records the texts as they are now,
 * so whatever this overwrites, the opposite direction restores.
 */
export function travel(
  files: Files,
  history: History,
  direction: Direction,
): { readonly history: History; readonly action?: Action } {
  const waiting = [...history[direction]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const action = actionOf(files, reversal(files, next), next.label);
    if (action.after.size === 0) continue;
    const back = direction === "undo" ? "redo" : "undo";
    return { action, history: { ...history, [direction]: waiting, [back]: [...history[back], action] } };
  }
  return { history: { ...history, [direction]: [] } };
}

/** The editor's own Ctrl+Z can take an action back too. This is the direction that such typing amounts to. */
export function directionOfTyping(history: History, typed: Changes): Direction | undefined {
  return (["undo", "redo"] as const).find((direction) => {
    const before = history[direction].at(-1)?.before;
    return before?.size === typed.size && [...typed].every(([path, text]) => (before.get(path) ?? null) === text);
  });
}
