import type { JsonObject } from "../../kube/json.ts";
import { InputError } from "../../kube/source.ts";
import { readText } from "../disk/read.ts";

export interface ContextFlags {
  readonly contextFiles: readonly string[];
  readonly contextValues: readonly string[];
}

/** As upstream's parser does, splits each of a flag's values at the separator, unless a backslash comes first. */
export function keyValuePairs(flag: string, values: readonly string[], separator: ";" | ","): [string, string][] {
  const pairs = values
    .flatMap((value) => value.split(new RegExp(`(?<!\\\\)${separator}`)))
    .filter((pair) => pair !== "");
  return pairs.map((pair) => {
    const equals = pair.indexOf("=");
    if (equals < 0) throw new InputError(`${flag}: expected "<key>=<value>" but got ${JSON.stringify(pair)}`);
    return [pair.slice(0, equals), pair.slice(equals + 1).replaceAll(`\\${separator}`, separator)];
  });
}

/** The pipeline's first context. Values win over files. */
export async function readContext({ contextFiles, contextValues }: ContextFlags): Promise<JsonObject> {
  if (contextFiles.length + contextValues.length === 0) return {};
  const { parseYaml } = await import("../../kube/yaml/read.ts");
  return Object.fromEntries([
    ...keyValuePairs("--context-files", contextFiles, ";").map(([key, path]) => [key, parseYaml(readText(path), path)]),
    ...keyValuePairs("--context-values", contextValues, ";").map(([key, text]) => [
      key,
      parseYaml(text, `--context-values ${key}`),
    ]),
  ]);
}
