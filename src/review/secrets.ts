import { decodeBase64 } from "../kube/base64.ts";
import { isObject, type Json, mapValues, type Path, stringAt, valueAt } from "../kube/json.ts";
import type { Files } from "../kube/source.ts";
import { secretValues } from "../scenario/sharing/redact.ts";
import { PLACEHOLDER } from "../scenario/sharing/secret.ts";
import { secretMask } from "../scenario/sharing/secret-copies.ts";
import type { Reconcile } from "../trace/trace.ts";

const SECRET_FIELDS: readonly (string | number)[] = ["data", "stringData"];

const isSecret = (value: Json | undefined): boolean => stringAt(value, "kind") === "Secret";

/** Hides secret values, and copies of them. */
export interface Concealer {
  text(text: string): string;
  /** A value that stands at this path of one of these objects. */
  field(value: Json | undefined, path: Path, objects: readonly Json[]): Json | undefined;
}

/** Secrets that only the run knows: those that functions composed, and connection details. */
function secretsOfRun(reconciles: readonly Reconcile[]): Map<string, string> {
  const passes = reconciles.flatMap(({ steps }) => steps.flatMap(({ passes }) => passes.slice(-1)));
  const states = passes.flatMap(({ request, response }) => [request.observed, response?.desired]);
  const resources = [
    ...new Set(states.flatMap((state) => [state?.composite, ...Object.values(state?.resources ?? {})])),
  ];
  const texts = new Set(resources.map((each) => JSON.stringify(each?.resource ?? {})));
  const secrets = [...texts].filter((text) => text.includes('"Secret"'));
  const values = new Map(secretValues(new Map(secrets.map((text, i) => [`${i}.json`, text]))));
  for (const encoded of resources.flatMap((each) => Object.values(each?.connectionDetails ?? {})))
    values.set(new TextDecoder().decode(decodeBase64(encoded).bytes), "a connection detail");
  return values;
}

function placeholders(value: Json): Json {
  return isObject(value) ? mapValues(value, () => PLACEHOLDER) : PLACEHOLDER;
}

export function concealerOf(files: readonly Files[], reconciles: readonly Reconcile[]): Concealer {
  let mask: ((text: string) => string) | undefined;
  function text(plain: string): string {
    mask ??= secretMask(new Map([...files.flatMap((each) => [...secretValues(each)]), ...secretsOfRun(reconciles)]));
    return mask(plain);
  }
  function hide(value: Json): Json {
    if (typeof value === "string") return text(value);
    if (typeof value === "number") return text(String(value)) === String(value) ? value : PLACEHOLDER;
    if (Array.isArray(value)) return value.map(hide);
    if (!isObject(value)) return value;
    return mapValues(value, (part, key) =>
      isSecret(value) && SECRET_FIELDS.includes(key) ? placeholders(part) : hide(part),
    );
  }
  return {
    text,
    field(value, path, objects) {
      if (value === undefined) return undefined;
      const isData = (key: string | number, depth: number): boolean =>
        SECRET_FIELDS.includes(key) && objects.some((object) => isSecret(valueAt(object, ...path.slice(0, depth))));
      return path.some(isData) ? placeholders(value) : hide(value);
    },
  };
}
