import { Reader } from "./reader.ts";
import type { ParsedFile, Place } from "./tree.ts";
import {
  choicesOf,
  type Guard,
  type Item,
  itemsOf,
  literalOf,
  type ParamsPath,
  type Read,
  type Text,
  textOf,
  type Value,
} from "./values.ts";

export const NAME_ANNOTATION = "krm.kcl.dev/composition-resource-name";

export interface Field extends Place {
  readonly keys: readonly string[];
  readonly reads: readonly Read[];
}

/** Where the code writes a document of its output. */
export interface Site extends Place {
  readonly apiVersion?: string;
  readonly kind?: string;
  /** The name of its schema, which is mostly its kind. */
  readonly schema?: string;
  readonly name?: Text;
  readonly guards: readonly Guard[];
  /** The keys within its `requirements`. */
  readonly requirements?: readonly Field[];
}

/** What the code says of itself, whatever the request. It is plain data, so that a link can carry it. */
export interface Outline {
  readonly sites: readonly Site[];
  /** Where `items` is assigned, or else the start of the code. */
  readonly output?: Place;
  readonly reads: readonly Read[];
  readonly assertions: readonly Guard[];
  /** The top-level names, with the part of the params that each stands for. */
  readonly variables: readonly (Place & { readonly name: string; readonly path?: ParamsPath })[];
  readonly impure: readonly (Place & { readonly name: string })[];
}

export const NO_OUTLINE: Outline = { sites: [], reads: [], assertions: [], variables: [], impure: [] };

const fieldAt = (value: Value | undefined, ...keys: string[]): Value | undefined =>
  keys.reduce((here, key) => here?.fields?.get(key), value);

function fieldsOf(value: Value | undefined, above: readonly string[] = []): Field[] {
  return [...(above.length < 3 ? (value?.fields ?? []) : [])].flatMap(([name, field]) => {
    const keys = [...above, name];
    const own = field.key ? [{ ...field.key, keys, reads: above.length > 0 ? field.reads : [] }] : [];
    return [...own, ...fieldsOf(field, keys)];
  });
}

function distinct<T>(list: readonly T[]): T[] {
  return [...new Map(list.map((each) => [JSON.stringify(each), each])).values()];
}

function sitesOf(items: readonly Item[]): Site[] {
  const configs = items.filter(({ value }) => value.place && (value.fields?.size || value.schema));
  const callers = new Map<string, Set<string>>();
  for (const { value } of configs) {
    const key = JSON.stringify(value.place);
    callers.set(key, (callers.get(key) ?? new Set<string>()).add(JSON.stringify(value.madeBy)));
  }
  return configs.flatMap(({ value, guards }) => {
    // Of a helper that several places call, the call says more than the helper's own line.
    const place =
      (callers.get(JSON.stringify(value.place))?.size ?? 0) > 1 ? (value.madeBy ?? value.place) : value.place;
    const name = fieldAt(value, "metadata", "annotations", NAME_ANNOTATION) ?? fieldAt(value, "metadata", "name");
    const requirements = fieldsOf(fieldAt(value, "requirements"));
    const [apiVersion, kind] = ["apiVersion", "kind"].map((key) => literalOf(fieldAt(value, key)));
    return place
      ? [
          {
            ...place,
            apiVersion,
            kind,
            schema: value.schema,
            name: name && textOf(name),
            guards,
            ...(requirements.length > 0 && { requirements }),
          },
        ]
      : [];
  });
}

export function outlineOf(files: readonly ParsedFile[]): Outline {
  const { main, declared, emitted, reads, assertions, impure } = new Reader(files);
  const items = main.get("items");
  const [first] = files.filter((file) => file.main);
  const listed = emitted.flatMap(({ value, guards }) => itemsOf(fieldAt(value, "items") ?? value, guards));
  return {
    sites: distinct(sitesOf([...(items ? [...itemsOf(items), ...choicesOf(items)] : []), ...emitted, ...listed])),
    output: declared.get("items") ?? (first && { file: first.name, at: [1, 0, 1, 0] }),
    reads: distinct(reads),
    assertions: distinct(assertions),
    variables: [...declared].map(([name, place]) => ({
      ...place,
      name,
      path: main.get(name)?.fields?.size ? undefined : main.get(name)?.path,
    })),
    impure: distinct(impure),
  };
}
