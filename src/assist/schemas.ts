import { type ZodType, z } from "zod";
import { implementationOf } from "../functions/binding.ts";
import { BUILT_INS } from "../functions/registry.ts";
import { type JsonObject, without } from "../kube/json.ts";
import { settingsSchema } from "../scenario/settings-schema.ts";
import { compositionSchema } from "./composition-schema.ts";
import type { SchemasRequest } from "./request.ts";
import { type Variant, variantsOfXrd } from "./xr-schema.ts";

/** Definitions are inlined, since the result is nested in another schema, where a `$ref` would point astray. */
function jsonSchemaOf(schema: ZodType): JsonObject {
  const converted = z.toJSONSchema(schema, { io: "input", target: "draft-7", unrepresentable: "any" });
  const plain: JsonObject = JSON.parse(JSON.stringify(converted), (key, value) =>
    key === "$ref" && typeof value === "string" ? undefined : value,
  );
  return without(plain, "$schema", "definitions");
}

function when(apiVersion: JsonObject, kind: JsonObject | undefined, schema: JsonObject): JsonObject {
  const properties: JsonObject = kind ? { apiVersion, kind } : { apiVersion };
  // biome-ignore lint/suspicious/noThenProperty: it is JSON Schema's keyword, and its value is no function.
  return { if: { type: "object", required: Object.keys(properties), properties }, then: schema };
}

async function inputSchemas(groups: readonly string[]): Promise<JsonObject[]> {
  const used = BUILT_INS.filter(({ inputGroups }) => inputGroups.some((group) => groups.includes(group)));
  return Promise.all(
    used.map(async (builtIn) => {
      const pattern = `^(${builtIn.inputGroups.join("|").replaceAll(".", "\\.")})/`;
      return when({ type: "string", pattern }, undefined, jsonSchemaOf((await implementationOf(builtIn)).inputSchema));
    }),
  );
}

export async function schemas({ groups, xrds }: SchemasRequest): Promise<JsonObject> {
  const composition: Variant = {
    apiVersion: "apiextensions.crossplane.io/v1",
    kind: "Composition",
    schema: compositionSchema(await inputSchemas(groups)),
  };
  const variants = [composition, ...xrds.flatMap(variantsOfXrd)];
  const suggest = (key: "apiVersion" | "kind") => ({ examples: [...new Set(variants.map((variant) => variant[key]))] });
  return {
    settings: jsonSchemaOf(settingsSchema),
    objects: {
      properties: { apiVersion: suggest("apiVersion"), kind: suggest("kind") },
      allOf: variants.map(({ apiVersion, kind, schema }) => when({ const: apiVersion }, { const: kind }, schema)),
    },
  };
}
