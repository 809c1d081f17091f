import type { JsonObject } from "../kube/json.ts";
import { closed, listOf, METADATA, TYPE_FIELDS, text, textMap } from "./schema-parts.ts";

const REQUIREMENT = { requirementName: text("The key under which the function receives it."), ...TYPE_FIELDS };
const REQUIRED = ["requirementName", "apiVersion", "kind"];

const REQUIREMENTS = closed("What Crossplane fetches before it first calls the function.", {
  requiredResources: listOf(
    "Objects to fetch, by name or by labels.",
    closed(
      "One lookup.",
      {
        ...REQUIREMENT,
        name: text("The name of the one object to fetch."),
        namespace: text("Where to look. A namespaced object is not found by name without it."),
        matchLabels: textMap("Fetches every object that has all these labels."),
      },
      REQUIRED,
    ),
  ),
  requiredSchemas: listOf("Kinds whose OpenAPI schemas to fetch.", closed("One kind.", REQUIREMENT, REQUIRED)),
});

const CREDENTIALS = listOf(
  "Secrets that are passed to the function.",
  closed(
    "One set of credentials.",
    {
      name: text("The key under which the function receives it."),
      source: { ...text("Where it comes from."), enum: ["None", "Secret"] },
      secretRef: closed("The Secret to read.", { name: text("Its name."), namespace: text("Its namespace.") }, [
        "name",
        "namespace",
      ]),
    },
    ["name", "source"],
  ),
);

/** Fields of Crossplane v1 are accepted without being suggested. */
const OLD = { doNotSuggest: true };

/** `inputs` holds a conditional schema for each function's input. */
export function compositionSchema(inputs: JsonObject[]): JsonObject {
  const step = closed(
    "One call of a function.",
    {
      step: text("The step's name, unique in this pipeline."),
      functionRef: closed("The function to run.", { name: text("The name of an installed Function.") }, ["name"]),
      input: {
        type: "object",
        description: "Passed to the function as it is. Its apiVersion says which function's fields apply.",
        properties: TYPE_FIELDS,
        allOf: inputs,
      },
      credentials: CREDENTIALS,
      requirements: REQUIREMENTS,
    },
    ["step", "functionRef"],
  );
  const spec = closed(
    "How an XR of one kind is turned into resources.",
    {
      compositeTypeRef: closed("The kind of XR that this Composition is for.", TYPE_FIELDS, ["apiVersion", "kind"]),
      mode: { ...text("Pipeline is the default, and the only mode since Crossplane v2."), examples: ["Pipeline"] },
      pipeline: listOf("The steps, in order. Each gets the desired state of the one before.", step),
      writeConnectionSecretsToNamespace: text("Where the connection Secret of a legacy XR goes."),
      publishConnectionDetailsWithStoreConfigRef: OLD,
      environment: OLD,
      patchSets: OLD,
      resources: OLD,
    },
    ["compositeTypeRef"],
  );
  return closed("A Crossplane Composition.", { ...TYPE_FIELDS, metadata: METADATA, spec, status: OLD });
}
