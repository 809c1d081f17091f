import { useEffect, useState } from "react";
import { judge } from "../../trace/task.ts";
import { isStale, useSession } from "../session/store.ts";
import type { Lesson } from "./lesson.ts";
import { markDone } from "./progress.ts";

/** Which checks the last finished run meets. None does while the files cannot be run. */
export function useVerdict({ id, checks }: Lesson): readonly boolean[] {
  const [met, setMet] = useState<readonly boolean[]>([]);
  const finished = useSession(({ running, trace }) => (running ? undefined : trace));
  const stale = useSession(isStale);
  useEffect(() => {
    if (stale) return setMet([]);
    if (finished === undefined) return;
    const verdict = judge(checks, finished);
    setMet(verdict);
    if (verdict.every(Boolean)) markDone(id);
  }, [id, checks, finished, stale]);
  return met;
}
