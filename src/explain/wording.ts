const MOST_NAMED = 8;

/** `a`, `a and b`, `a, b and c`, or the first few and a count. */
export function listed(items: readonly string[]): string {
  const named =
    items.length > MOST_NAMED ? [...items.slice(0, MOST_NAMED), `${items.length - MOST_NAMED} more`] : items;
  return named.length > 1 ? `${named.slice(0, -1).join(", ")} and ${named.at(-1)}` : (named[0] ?? "");
}

export function quoted(names: readonly string[]): string {
  return listed(names.map((name) => `"${name}"`));
}

/** The word for one thing, or for several. */
export function agree(items: readonly unknown[], one: string, several: string): string {
  return items.length === 1 ? one : several;
}

/** On one line, and cut if it is long. */
export function excerpt(text: string, most = 160): string {
  const line = text.replaceAll(/\s+/g, " ").trim();
  return line.length > most ? `${line.slice(0, most - 1)}…` : line;
}

export function sentence(text: string): string {
  return /[.!?…]$/.test(text) ? text : `${text}.`;
}
