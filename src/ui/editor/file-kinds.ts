import { languageOfFile } from "../../functions/registry.ts";
import { compareBytes } from "../../kube/order.ts";
import type { RoleGiven } from "../../scenario/scenario.ts";
import type { CodeLanguage } from "../../trace/notes.ts";

export type Syntax = CodeLanguage | "yaml" | "json" | "markdown" | "plaintext";

const SYNTAXES: readonly (readonly [RegExp, Syntax])[] = [
  [/\.(go)?te?mpl(\.ya?ml)?$|\.tpl$/i, "template"],
  [/\.ya?ml$/i, "yaml"],
  [/\.jsonl?$/i, "json"],
  [/\.md$/i, "markdown"],
];

/** A step can read templates from files of any name. */
export function syntaxOf(path: string, roles: readonly RoleGiven[] = []): Syntax {
  const syntax = languageOfFile(path)?.id ?? SYNTAXES.find(([pattern]) => pattern.test(path))?.[1] ?? "plaintext";
  if (syntax !== "yaml" && syntax !== "plaintext") return syntax;
  return roles.some(({ range, role }) => role === "code" && range.file === path) ? "template" : syntax;
}

/** What people edit most comes first. The first pattern that matches gives the rank. */
const RANKS: readonly (readonly [Pick<RegExp, "test">, number])[] = [
  [/(^|\/)cue\.mod\//, 8],
  [/^(expected|recorded|schemas)\/|\.md$/i, 9],
  [{ test: (path) => languageOfFile(path) !== undefined }, 0],
  [/(^|\/)(composition|(cron-?|watch-?)?operation)[^/]*$/, 1],
  [/^xr\./, 2],
  [/^required-resources\./, 3],
  [/^observed-resources\./, 4],
  [/^scenario\./, 5],
  [/^functions\./, 7],
];

export function inTabOrder(paths: Iterable<string>): string[] {
  return [...paths]
    .map((path) => ({ path, rank: RANKS.find(([pattern]) => pattern.test(path))?.[1] ?? 6 }))
    .sort((a, b) => a.rank - b.rank || compareBytes(a.path, b.path))
    .map(({ path }) => path);
}

const ROLE_NAMES: Readonly<Record<RoleGiven["role"], string>> = {
  xr: "XR",
  composition: "Composition",
  functions: "Functions",
  xrd: "XRD",
  required: "Objects in the cluster",
  observed: "Observed resources",
  credentials: "Credentials",
  settings: "Settings",
  schema: "Schema",
  module: "CUE module",
  code: "Code of a step",
  recorded: "Recorded responses",
  none: "Not used",
};

/** For each file, the roles that its documents were given, or why they were given none. */
export function rolesByFile(roles: readonly RoleGiven[] = []): ReadonlyMap<string, string> {
  const names = new Map<string, Set<string>>();
  for (const { range, role, why } of roles) {
    const name = role === "none" ? `${ROLE_NAMES.none}: ${why}` : ROLE_NAMES[role];
    names.set(range.file, (names.get(range.file) ?? new Set<string>()).add(name));
  }
  return new Map([...names].map(([file, set]) => [file, [...set].join(" · ")]));
}
