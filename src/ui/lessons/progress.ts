import { create } from "zustand";

const KEY = "fixpoint.lessons";

function stored(): string[] {
  try {
    return localStorage.getItem(KEY)?.split(" ") ?? [];
  } catch {
    return [];
  }
}

/** The ids of the lessons whose task has been done. */
export const useProgress = create<{ readonly done: ReadonlySet<string> }>(() => ({ done: new Set(stored()) }));

export function markDone(id: string): void {
  // Read again, because another tab may have added to it.
  const done = new Set([...stored(), ...useProgress.getState().done, id]);
  useProgress.setState({ done });
  try {
    localStorage.setItem(KEY, [...done].join(" "));
  } catch {
    // The progress then lasts until the page is closed.
  }
}
