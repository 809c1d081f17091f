import { type ReactNode, useState } from "react";
import { withCommas } from "../../kube/numerals.ts";
import { Button } from "./button.tsx";

/** The start of a long list, and a button for more of it when there is more. */
export function useCapped<T>(items: readonly T[], first: number): [readonly T[], ReactNode] {
  const [most, setMost] = useState(first);
  const left = items.length - most;
  const more = left > 0 && (
    <Button size="small" className="show-more" onClick={() => setMost(most + Math.max(first, 50))}>
      Show more ({withCommas(left)} left)
    </Button>
  );
  return [left > 0 ? items.slice(0, most) : items, more];
}

/** Pairs each item with a key, for a list whose items have no identity but their place. */
export function keyed<T>(items: readonly T[]): { readonly key: number; readonly item: T }[] {
  return items.map((item, key) => ({ key, item }));
}
