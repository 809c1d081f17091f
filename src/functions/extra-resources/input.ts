import * as z from "zod";
import { EXTRA_RESOURCES_KEY } from "../sdk/context.ts";
import { goStruct, objectFields } from "../sdk/input-schema.ts";
import { lookupFields, resolutionPolicy } from "../sdk/lookups/schema.ts";

const shared = lookupFields("ResourceSource");

const source = goStruct("v1beta1.ResourceSource", {
  into: z.string().describe("The requirement's key, and the key of the list of objects in the context."),
  apiVersion: z.string().describe("The API version of the objects to look up."),
  kind: z.string().describe("The kind of the objects to look up."),
  namespace: z.string().describe("The namespace to look in. A namespaced Reference finds nothing without it."),
  ...shared.source,
  selector: goStruct("v1beta1.ResourceSourceSelector", shared.selector).describe(
    "The labels to look for, for type Selector.",
  ),
});

export const inputSchema = goStruct("v1beta1.Input", {
  ...objectFields,
  spec: goStruct("v1beta1.InputSpec", {
    extraResources: z.array(source).describe("The lookups. Each gives a list of objects, even a Reference."),
    context: goStruct("v1beta1.Context", {
      key: z.string().describe(`The context key to replace. The default is ${EXTRA_RESOURCES_KEY}.`),
    }).describe("Where the objects go."),
    policy: resolutionPolicy,
  }).describe("What to look up."),
});
