/** How many arguments at the start are upstream's global flags, which may come before the command. */
function globalFlags(args: readonly string[]): number {
  const [first = ""] = args;
  const width = first === "--config" ? 2 : /^--(?:config=|verbose\b)/.test(first) ? 1 : 0;
  return width && width + globalFlags(args.slice(width));
}

/** Puts the command first, and calls `composition render` by its short name. */
export function commandFirst(args: readonly string[]): string[] {
  const [flags, rest] = [args.slice(0, globalFlags(args)), args.slice(globalFlags(args))];
  const [first, second] = rest;
  if (first === "operation" && second === "render") return [first, second, ...flags, ...rest.slice(2)];
  if (first === "composition" && second === "render") return [second, ...flags, ...rest.slice(2)];
  return first === "render" ? [first, ...flags, ...rest.slice(1)] : [...args];
}
