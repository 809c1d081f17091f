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

/** A step without lookups lets its resources flow in columns, so its neighbours are found by where they stand. */
function inColumns(from: HTMLElement, move: { across: number; down: number }): HTMLElement | undefined {
  const stops = stopsIn(from.closest("[data-lookup-free] td"));
  const at = stops.indexOf(from);
  if (move.across) return stops[at + move.across];
  const { x, y } = from.getBoundingClientRect();
  const ahead = (move.down > 0 ? stops.slice(at + 1) : stops.slice(0, at).reverse()).filter(
    (stop) => stop.getBoundingClientRect().y !== y,
  );
  const below = ahead.find((stop) => {
    const { left, right } = stop.getBoundingClientRect();
    return left <= x && x < right;
  });
  const edge = stops.at(move.down > 0 ? -1 : 0);
  return below ?? ahead[0] ?? (edge && down(edge, move.down));
}

export function moveWithArrows(event: KeyboardEvent): void {
  const move = MOVES.get(event.key);
  const from = event.target;
  if (!move || event.altKey || event.metaKey || !(from instanceof HTMLElement) || !from.dataset.pass) return;
  event.preventDefault();
  const flows = from.closest("[data-lookup-free] td") !== null;
  const to = flows ? inColumns(from, move) : move.across ? across(from, move.across) : down(from, move.down);
  to?.focus();
  if (to?.ariaCurrent === "false") to?.click();
}
