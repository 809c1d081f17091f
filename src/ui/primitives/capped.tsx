import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";

/** Stands at the end of a list that has more, and asks for that as it scrolls into view. Key it by what is shown. */
export function ListEnd({ onNear }: { readonly onNear: () => void }): ReactNode {
  const marker = useRef<HTMLSpanElement>(null);
  const near = useEffectEvent(onNear);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => entries.some((entry) => entry.isIntersecting) && near());
    if (marker.current) observer.observe(marker.current);
    return () => observer.disconnect();
  }, []);
  return <span ref={marker} className="list-end" />;
}

/** The start of a long list, and what to put after it so that it grows as it is scrolled. */
export function useCapped<T>(items: readonly T[], first: number): [readonly T[], ReactNode] {
  const [most, setMost] = useState(first);
  if (items.length <= most) return [items, null];
  return [items.slice(0, most), <ListEnd key={most} onNear={() => setMost(most + first)} />];
}

/** Pairs each item with a key, for a list whose items have no identity but their place. */
export function keyed<T>(items: readonly T[]): { readonly key: number; readonly item: T }[] {
  return items.map((item, key) => ({ key, item }));
}
