import * as z from "zod";
import type { Json } from "../../kube/json.ts";

/** The Go types that upstream's decoding errors name, where they do not follow from the schema. */
export const goTypes = z.registry<{ name: string; decodesAs?: string }>();

/** Gives a schema a Go type name, such as `uint64`. `decodesAs` is what the type's own UnmarshalJSON reads into. */
export function goTyped<Schema extends z.ZodType>(name: string, schema: Schema, decodesAs?: string): Schema {
  goTypes.add(schema, { name, decodesAs });
  return schema;
}

type Optional<Shape extends Record<string, z.ZodType>> = { [Key in keyof Shape]: z.ZodOptional<Shape[Key]> };

/** A Go struct, such as `v1beta1.Patch`: every field may be left out, and no other is allowed. */
export function goStruct<Shape extends Record<string, z.ZodType>>(
  name: string,
  shape: Shape,
): z.ZodObject<Optional<Shape>, z.core.$strict> {
  return goTyped(name, z.strictObject(shape).partial());
}

/** A named string type. Decoding accepts any string, as Go does; the values are for the editor. */
export function goEnum(name: string, values: readonly string[]): z.ZodString {
  return goTyped(name, z.string().meta({ enum: [...values] }));
}

/** An int64. `z.int()` would refuse those beyond 2^53. */
export function goInteger(name = "int64"): z.ZodNumber {
  return goTyped(name, z.number().meta({ type: "integer" }));
}

/** The user's own data, of any shape: `v1.JSON` or `runtime.RawExtension`. */
export function goJson(): z.ZodType<Json> {
  return goTyped("v1.JSON", z.any());
}

const text = z.string();
const time = goTyped("v1.Time", z.string());

const objectMeta = goStruct("v1.ObjectMeta", {
  name: text,
  generateName: text,
  namespace: text,
  selfLink: text,
  uid: goTyped("types.UID", z.string()),
  resourceVersion: text,
  generation: goInteger(),
  creationTimestamp: time,
  deletionTimestamp: time,
  deletionGracePeriodSeconds: goInteger(),
  labels: z.record(text, text),
  annotations: z.record(text, text),
  ownerReferences: z.array(goTyped("v1.OwnerReference", z.any())),
  finalizers: z.array(text),
  managedFields: z.array(goTyped("v1.ManagedFieldsEntry", z.any())),
});

/** What every input has. Spread it into the top struct. */
export const objectFields = {
  apiVersion: text.describe("The input's API version. The function does not check it."),
  kind: text.describe("The input's kind. The function does not check it."),
  metadata: objectMeta.describe("Accepted, and ignored."),
};
