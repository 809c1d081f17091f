import { Fragment, type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import type { Trace } from "../../trace/trace.ts";
import { keyed } from "../primitives/capped.tsx";
import { select } from "../session/store.ts";
import { clock } from "../wording.ts";
import { EventChip, ReconcileChip } from "./chips.tsx";
import { type Fold, type Item, itemsOf, type Lane, type Moment, momentsOf, pendingTimer } from "./lanes.ts";
import { timerName } from "./triggers.ts";

/** How many chips are drawn on each side of the selected one. */
const REACH = 60;
const EVENTS_AT_ONCE = 3;

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const { target, key, currentTarget } = event;
  if (!(target instanceof HTMLElement) || !key.startsWith("Arrow") || event.altKey || event.metaKey) return;
  event.preventDefault();
  const rows = [...currentTarget.querySelectorAll<HTMLElement>("[data-lane]")];
  const lane = Number(target.closest<HTMLElement>("[data-lane]")?.dataset.lane);
  const chipsOf = (wanted: number): HTMLElement[] =>
    rows.filter((cell) => Number(cell.dataset.lane) === wanted).flatMap((cell) => [...cell.querySelectorAll("button")]);
  const step = key === "ArrowLeft" || key === "ArrowUp" ? -1 : 1;
  const distance = (chip: HTMLElement): number =>
    Math.abs(chip.getBoundingClientRect().x - target.getBoundingClientRect().x);
  const next =
    key === "ArrowLeft" || key === "ArrowRight"
      ? chipsOf(lane)[chipsOf(lane).indexOf(target) + step]
      : chipsOf(lane + step).sort((a, b) => distance(a) - distance(b))[0];
  next?.focus();
  if (next?.matches(".chip")) next.click();
}

function Beyond({ item, label }: { readonly item: Item | undefined; readonly label: string }): ReactNode {
  if (!item || !("lane" in item)) return null;
  return (
    <button type="button" className="link track-beyond" onClick={() => select({ reconcile: item.indexes[0] ?? 0 })}>
      {label}
    </button>
  );
}

function When({ at, happenings }: Moment): ReactNode {
  const [most, setMost] = useState(EVENTS_AT_ONCE);
  return (
    <>
      <time>{clock(at)}</time>
      {keyed(happenings.slice(0, most)).map(({ key, item }) => (
        <EventChip key={key} happening={item} />
      ))}
      {happenings.length > most && (
        <button type="button" className="link" tabIndex={-1} onClick={() => setMost(happenings.length)}>
          and {happenings.length - most} more
        </button>
      )}
    </>
  );
}

interface TrackProps {
  readonly trace: Trace;
  readonly lanes: readonly Lane[];
  readonly labelled: boolean;
  readonly selected: number;
}

export function Track({ trace, lanes, labelled, selected }: TrackProps): ReactNode {
  const items = useMemo(() => itemsOf(lanes, trace.timeline ?? []), [lanes, trace]);
  const centre = Math.max(
    0,
    items.findIndex((item) => "lane" in item && item.indexes.includes(selected)),
  );
  const [start, end] = [Math.max(0, centre - REACH), centre + REACH];
  const moments = momentsOf(items.slice(start, end));
  const earlier = items.slice(0, start).findLast((item) => "lane" in item);
  const later = items.slice(end).find((item) => "lane" in item);

  const scroller = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    const box = scroller.current;
    const chip = selected >= 0 && box?.querySelector("[aria-current=true]");
    if (!box || !chip) return;
    const [outer, inner] = [box.getBoundingClientRect(), chip.getBoundingClientRect()];
    if (inner.x < outer.x + outer.width / 4 || inner.right > outer.right)
      box.scrollLeft += inner.x - outer.x - outer.width / 2;
    if ((labelled && inner.y < outer.y + 24) || inner.bottom > outer.bottom)
      box.scrollTop += inner.y - outer.y - outer.height / 2;
  }, [selected, labelled]);

  const nextTimer = (lane: Lane | undefined): ReactNode => {
    const timer = later || !lane ? undefined : pendingTimer(trace, lane);
    return timer && `next: ${timerName(timer.reason)} at ${clock(timer.at)}`;
  };
  const chips = (folds: readonly Fold[]): ReactNode =>
    folds.map((fold) => <ReconcileChip key={fold.indexes[0]} trace={trace} fold={fold} selected={selected} />);

  if (!labelled) {
    return (
      <fieldset ref={scroller} className="track" aria-label="Timeline" onKeyDown={moveFocus}>
        <div className="track-line" data-lane={0}>
          <Beyond item={earlier} label="Earlier" />
          {moments.map((moment) => (
            <div key={moment.at} className="track-cell">
              <When {...moment} />
              {chips(moment.folds)}
            </div>
          ))}
          <Beyond item={later} label="Later" />
          <span className="muted">{nextTimer(lanes[0])}</span>
        </div>
      </fieldset>
    );
  }

  const gridTemplateColumns = `max-content repeat(${moments.length}, max-content) minmax(max-content, 1fr)`;
  return (
    <fieldset ref={scroller} className="track" aria-label="Timeline" onKeyDown={moveFocus}>
      <div className="track-grid" style={{ gridTemplateColumns }}>
        <div className="track-head track-label">
          <Beyond item={earlier} label="Earlier" />
        </div>
        {moments.map((moment) => (
          <div key={moment.at} className="track-head track-cell" data-lane={-1}>
            <When {...moment} />
          </div>
        ))}
        <div className="track-head track-cell">
          <Beyond item={later} label="Later" />
        </div>
        {lanes.map((lane, row) => (
          <Fragment key={lane.key}>
            <div className="track-label" title={`${lane.kind} ${lane.xr}`}>
              <span className="chip-label">
                <span className="muted">{lane.kind}</span> {lane.xr.slice(lane.xr.indexOf("/") + 1)}
              </span>
            </div>
            {moments.map(({ at, folds }) => (
              <div key={at} className="track-cell track-lane" data-lane={row}>
                {chips(folds.filter((fold) => fold.lane === lane.key))}
              </div>
            ))}
            <div className="track-cell muted">{nextTimer(lane)}</div>
          </Fragment>
        ))}
      </div>
    </fieldset>
  );
}
