import { useEffect, useState } from "react";
import { traceOf } from "../session/engines.ts";
import { isStale, useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";
import { judgeAnswer } from "./judge.ts";
import type { Lesson } from "./lesson.ts";
import { markDone } from "./progress.ts";

/** Which checks the last finished run meets. None does while the files cannot be run. */
export function useVerdict(lesson: Lesson): readonly boolean[] {
  const [met, setMet] = useState<readonly boolean[]>([]);
  const finished = useSession(({ running, trace }) => (running ? undefined : trace));
  const stale = useSession(isStale);
  useEffect(() => {
    if (stale) return setMet([]);
    if (finished === undefined) return;
    const outdated = new AbortController();
    const { files } = useWorkspace.getState();
    void judgeAnswer(lesson, files, finished, (other) => traceOf(other, {}, outdated.signal)).then((verdict) => {
      if (outdated.signal.aborted) return;
      setMet(verdict);
      if (verdict.every(Boolean)) markDone(lesson.id);
    });
    return () => outdated.abort();
  }, [lesson, finished, stale]);
  return met;
}
