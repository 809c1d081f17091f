import { memo, type ReactNode, useMemo, useState } from "react";
import type { Trace } from "../../trace/trace.ts";
import { Filter, matcher } from "../primitives/filter.tsx";
import { xrKey } from "../session/reconciles.ts";
import { isStale, useSession } from "../session/store.ts";
import { count } from "../wording.ts";
import { lanesOf } from "./lanes.ts";
import { Track } from "./track.tsx";
import "./timeline.css";

/** With more XRs than this, a filter chooses among them. */
const MOST_LANES = 12;

const Lanes = memo(function Lanes({ trace, selected }: { trace: Trace; selected: number }): ReactNode {
  const [filter, setFilter] = useState("");
  const all = useMemo(() => lanesOf(trace), [trace]);
  const current = trace.reconciles[selected];
  const key = current && xrKey(current);
  const crowded = all.length > MOST_LANES;
  const matching = useMemo(() => all.filter((lane) => !crowded || matcher(filter)(lane.key)), [all, crowded, filter]);
  const place = matching.findIndex((lane) => lane.key === key);
  const start = Math.max(0, Math.min(place - MOST_LANES / 2, matching.length - MOST_LANES));
  const lanes = useMemo(() => matching.slice(start, start + MOST_LANES), [matching, start]);
  return (
    <div className="timeline-lanes">
      {crowded && (
        <div className="timeline-filter">
          <Filter label="Find an XR" value={filter} onChange={setFilter} />
          {lanes.length} of {count(all.length, "XR")}
        </div>
      )}
      <Track trace={trace} lanes={lanes} labelled={all.length > 1} selected={selected} />
    </div>
  );
});

export function Timeline(): ReactNode {
  const trace = useSession((session) => session.trace);
  const selected = useSession((session) => session.reconcileIndex);
  const stale = useSession(isStale);
  if (!trace || trace.reconciles.length === 0 || (trace.world === "render" && trace.reconciles.length === 1))
    return null;
  return (
    <div className="timeline" data-stale={stale || undefined}>
      <Lanes trace={trace} selected={selected} />
    </div>
  );
}
