import type { KeyboardEvent } from "react";

const MOVES = new Map([
  ["ArrowLeft", { across: -1, down: 0 }],
  ["ArrowRight", { across: 1, down: 0 }],
  ["ArrowUp", { across: 0, down: -1 }],
  ["ArrowDown", { across: 0, down: 1 }],
]);

function stopsIn(scope: Element | null | undefined): HTMLElement[] {
  return [...(scope?.querySelectorAll<HTMLElement>("[data-pass]") ?? [])];
}

function passOf(stop: HTMLElement): number {
  return Number(stop.dataset.pass);
}

/** Along the row: the same key in the nearest pass that has it, or else whatever that pass has in this row. */
function across(from: HTMLElement, direction: number): HTMLElement | undefined {
  const ahead = stopsIn(from.closest("tr")).filter((stop) => (passOf(stop) - passOf(from)) * direction > 0);
  const nearest = ahead.toSorted((a, b) => (passOf(a) - passOf(b)) * direction);
  return nearest.find((stop) => stop.dataset.key === from.dataset.key) ?? nearest[0];
}

/** Down the column, and on into the next step's table. */
function down(from: HTMLElement, direction: number): HTMLElement | undefined {
  const column = [...(from.closest(".steps")?.querySelectorAll("table") ?? [])].flatMap((table) => {
    const stops = stopsIn(table);
    const pass = Math.min(passOf(from), Math.max(...stops.map(passOf)));
    return stops.filter((stop) => passOf(stop) === pass);
  });
  return column[column.indexOf(from) + direction];
}

export function moveWithArrows(event: KeyboardEvent): void {
  const move = MOVES.get(event.key);
  const from = event.target;
  if (!move || event.altKey || event.metaKey || !(from instanceof HTMLElement) || !from.dataset.pass) return;
  event.preventDefault();
  const to = move.across ? across(from, move.across) : down(from, move.down);
  to?.focus();
  if (to?.ariaCurrent === "false") to?.click();
}
