import { identityOf } from "../../../kube/identity.ts";
import { isObject, type Json, type JsonObject, type Path, valueAt } from "../../../kube/json.ts";
import type { Site } from "./outline.ts";
import type { ParamsPath, Text } from "./values.ts";

/** A string's known parts. Anything may stand between two of them, so a string that is known whole has one. */
export type Pattern = readonly string[];

export function patternOf(text: Text, params: JsonObject): Pattern {
  const parts = [""];
  for (const part of text) {
    const value = part === null || typeof part === "string" ? part : valueIn(params, part.path);
    if (typeof value === "string" || typeof value === "number") parts[parts.length - 1] += String(value);
    else parts.push("");
  }
  return parts;
}

export function matches([first = "", ...rest]: Pattern, text: string): boolean {
  const last = rest.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of rest) at = at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length;
  return at >= 0 && text.slice(at).endsWith(last);
}

/** Each key as a pattern's one part, up to the first that is not known. */
export function knownStart(path: ParamsPath, params: JsonObject): Path {
  const keys: (string | number)[] = [];
  for (const key of path) {
    const [only, more] = typeof key === "object" ? patternOf(key, params) : [key];
    if (only === undefined || more !== undefined) break;
    keys.push(only);
  }
  return keys;
}

export function valueIn(params: JsonObject, path: ParamsPath): Json | undefined {
  const keys = knownStart(path, params);
  return keys.length === path.length ? valueAt(params, ...keys) : undefined;
}

export function isTrue(value: Json | undefined): boolean {
  return Array.isArray(value) || isObject(value) ? Object.keys(value).length > 0 : Boolean(value);
}

/** Tells which site wrote each document, by its kind and its name. */
export class SiteFinder {
  /** The sites that may have written a document. */
  readonly used = new Set<Site>();
  readonly #byName = new Map<string, Site[]>();
  readonly #others: Site[] = [];
  readonly #patterns = new Map<Site, Pattern>();

  constructor(sites: readonly Site[], params: JsonObject) {
    for (const site of sites) {
      const pattern = site.name ? patternOf(site.name, params) : ["", ""];
      const [name = "", more] = pattern;
      this.#patterns.set(site, pattern);
      if (more === undefined) this.#byName.set(name, [...(this.#byName.get(name) ?? []), site]);
      else this.#others.push(site);
    }
  }

  patternOf(site: Site): Pattern {
    return this.#patterns.get(site) ?? [];
  }

  /** Those that fit best. Several mean that the code does not tell. */
  find(object: JsonObject, name: string): Site[] {
    const { apiVersion, kind } = identityOf(object);
    const fits = (site: Site): boolean =>
      (site.kind ?? kind) === kind && (site.apiVersion ?? apiVersion) === apiVersion;
    const score = (site: Site): number =>
      (site.kind === kind || site.schema === kind ? 1_000 : 0) +
      (this.patternOf(site).length === 1 ? 2_000 : this.patternOf(site).join("").length);
    const possible = [
      ...(this.#byName.get(name) ?? []),
      ...this.#others.filter((site) => matches(this.patternOf(site), name)),
    ].filter(fits);
    const highest = possible.reduce((most, site) => Math.max(most, score(site)), 0);
    const found = possible.filter((site) => score(site) === highest);
    for (const site of possible) if (score(site) === highest || (site.schema ?? kind) === kind) this.used.add(site);
    return found;
  }
}
