import { LRUCache } from "lru-cache";
import * as z from "zod";
import { type JsonObject, objectAt } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import type { BuiltModule } from "./binary.ts";
import { structuralSchema } from "./structural.ts";

const name = z.string().min(1);
const names = z.array(z.string()).default([]);
const text = z.string().default("");
const apiSchema = z.object({
  group: name,
  version: name,
  kind: name,
  plural: name,
  scope: text,
  shortNames: names,
  categories: names,
  printerColumns: z.array(z.object({ name: text, type: text, jsonPath: text })).default([]),
});

/** Keyed by the source that the definitions depend on, since most edits are to the transform. */
const generated = new LRUCache<string, { readonly xrd?: JsonObject }, BuiltModule>({
  max: 16,
  memoMethod: (_key, _stale, { context }) => ({ xrd: generate(context) }),
});

/** What `cuefn generate` prints. Undefined where it would fail. */
export const xrdOf = memo((module: BuiltModule) => generated.memo(module.schemaKey(), { context: module }).xrd);

function generate(module: BuiltModule): JsonObject | undefined {
  const written = module.read("#API", "json", { optional: true, unfilled: true }).value;
  const api = written === null ? undefined : apiSchema.safeParse(written, { jitless: true }).data;
  const openAPIV3Schema = api && structuralSchema(objectAt(module.schemas().document, "components", "schemas") ?? {});
  if (!api || !openAPIV3Schema) return undefined;
  const { group, version, kind, plural, scope, shortNames, categories, printerColumns } = api;
  return {
    apiVersion: "apiextensions.crossplane.io/v2",
    kind: "CompositeResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      names: {
        kind,
        plural,
        ...(shortNames.length > 0 && { shortNames }),
        ...(categories.length > 0 && { categories }),
      },
      scope: scope || "Namespaced",
      versions: [
        {
          name: version,
          served: true,
          referenceable: true,
          schema: { openAPIV3Schema },
          ...(printerColumns.length > 0 && { additionalPrinterColumns: printerColumns }),
        },
      ],
    },
  };
}
