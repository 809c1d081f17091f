import { isObject, type Json, type JsonObject, own } from "../../kube/json.ts";
import type { Result } from "./engine.ts";

/** What one run of the code gave. */
export interface Evaluation extends Omit<Result, "output"> {
  readonly documents: readonly JsonObject[];
  /** The public top-level variables. */
  readonly variables?: JsonObject;
}

function nodeKind(value: Json): string {
  return isObject(value) ? "MappingNode" : Array.isArray(value) ? "SequenceNode" : "ScalarNode";
}

/** The documents are the `items`; or without those, each document of the output itself. */
export function evaluationOf({ output, ...result }: Result): Evaluation {
  const all: Json[] = output.split("\n").flatMap((line) => (line === "" ? [] : [JSON.parse(line)]));
  const streamed = all.filter((value) => !isObject(value) || Object.keys(value).length > 0);
  const [only] = streamed;
  const variables = streamed.length === 1 && isObject(only) ? only : undefined;
  const items = own(variables, "items");
  const wrongKind = (wanted: string, value: Json, what: string): Evaluation => {
    const error = `wrong node kind: expected ${wanted} but got ${nodeKind(value)}: ${what}`;
    return { ...result, error, documents: [], variables };
  };
  if (items !== undefined && items !== null && !Array.isArray(items))
    return wrongKind("SequenceNode", items, "items must be a list");
  const documents = (items === undefined ? streamed : (items ?? [])).filter((item) => item !== null);
  const stray = documents.find((item) => !isObject(item));
  if (stray !== undefined) return wrongKind("MappingNode", stray, "each item must be an object");
  return { ...result, documents: documents.filter(isObject), variables };
}
