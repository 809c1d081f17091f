import { useEffect, useState } from "react";
import { judge } from "../../trace/task.ts";
import { currentTrace } from "../session/runs.ts";
import { isStale, useSession } from "../session/store.ts";
import type { Lesson } from "./lesson.ts";
import { markDone } from "./progress.ts";

/** Which checks the last finished run meets. None does while the files cannot be run. */
export function useVerdict({ id, checks }: Lesson): readonly boolean[] {
  const [met, setMet] = useState<readonly boolean[]>([]);
  const finished = useSession(({ running, run }) => (running ? undefined : run));
  const stale = useSession(isStale);
  useEffect(() => {
    if (stale) return setMet([]);
    if (finished === undefined) return;
    let current = true;
    void currentTrace().then((trace) => {
      if (!current) return;
      const verdict = trace ? judge(checks, trace) : [];
      setMet(verdict);
      if (trace && verdict.every(Boolean)) markDone(id);
    });
    return () => {
      current = false;
    };
  }, [id, checks, finished, stale]);
  return met;
}
