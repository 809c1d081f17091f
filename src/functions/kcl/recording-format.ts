import * as z from "zod";
import { isObject, type JsonObject } from "../../kube/json.ts";
import type { Outline } from "./outline/outline.ts";

const place = { file: z.string(), at: z.tuple([z.int().min(1), z.int().min(0), z.int().min(0), z.int().min(0)]) };
const key = z.union([z.string(), z.number()]);
const text = z.array(z.union([z.string(), z.null(), z.object({ path: z.array(key) })]));
const path = z.array(z.union([key, text]));
const reads = z.array(z.object({ ...place, path }));

const guard = z.object({
  ...place,
  reads,
  needs: z.array(z.object({ path, equals: z.string().optional() })).optional(),
  loop: z.literal(true).optional(),
  negated: z.literal(true).optional(),
});

const outline: z.ZodType<Outline> = z.object({
  sites: z.array(
    z.object({
      ...place,
      apiVersion: z.string().optional(),
      kind: z.string().optional(),
      schema: z.string().optional(),
      name: text.optional(),
      guards: z.array(guard),
      requirements: z.array(z.object({ ...place, keys: z.array(z.string()), reads })).optional(),
    }),
  ),
  output: z.object(place).optional(),
  reads,
  assertions: z.array(guard),
  variables: z.array(z.object({ ...place, name: z.string(), path: path.optional() })),
  impure: z.array(z.object({ ...place, name: z.string() })),
});

const call = z.object({
  /** A digest of the params. */
  params: z.string(),
  /** Places in the file's list of documents. */
  documents: z.array(z.int()),
  printed: z.string(),
  error: z.string().optional(),
  uncompiled: z.literal(true).optional(),
  crashed: z.literal(true).optional(),
});

const step = z.object({
  /** The Composition's name and the step's. */
  step: z.string(),
  files: z.array(z.string()),
  /** A digest of the input and the files. */
  code: z.string(),
  outline,
  calls: z.array(call),
});

export const recordingSchema = z.object({
  version: z.literal(1, "this release reads only version 1"),
  steps: z.array(step),
  documents: z.array(z.custom<JsonObject>(isObject, "expected an object")),
});

export type RecordedCall = z.infer<typeof call>;
export type RecordedStep = Omit<z.infer<typeof step>, "calls">;
