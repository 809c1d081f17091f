import * as z from "zod";
import { Fault } from "../sdk/fault.ts";
import { goEnum, goJson, goStruct, objectFields } from "../sdk/input-schema.ts";

const TARGETS = ["Default", "Resources", "PatchDesired", "PatchResources", "XR"] as const;
export type Target = (typeof TARGETS)[number];

const texts = z.array(z.string());

const specSchema = goStruct("v1alpha1.RunSpec", {
  source: z.string().describe("KCL code, or where it is: a path, an `oci://` reference, or a git or HTTP address."),
  target: goEnum("resource.Target", TARGETS).describe(
    "What the output is applied to. Only `Default` reads the meta kinds and the XR's status.",
  ),
  params: z.record(z.string(), goJson()).describe('More keys for `option("params")`. The built-in ones win.'),
  dependencies: z.string().describe("Modules to import, written as under `[dependencies]` in kcl.mod."),
  config: goStruct("v1alpha1.ConfigSpec", {
    arguments: texts.describe("Values for `option`, as `name=value`. Inline code gets them only beside `vendor`."),
    settings: texts.describe("Settings files, in the function's image."),
    overrides: texts.describe('Changes to the code, such as `app.image="v2"`.'),
    pathSelectors: texts.describe("The parts of the result to keep, such as `a.b`."),
    vendor: z.boolean().describe("Takes dependencies from the module's `vendor` folder."),
    sortKeys: z.boolean().describe("Sorts the keys of the result."),
    showHidden: z.boolean().describe("Keeps the names that start with `_`."),
    disableNone: z.boolean().describe("Leaves out the values that are `None`."),
    debug: z.boolean().describe("It does not change the result."),
    strictRangeCheck: z.boolean().describe("Refuses numbers that do not fit in 32 bits."),
  }).describe("Options of the compiler."),
  credentials: goStruct("v1alpha1.CredSpec", {
    url: z.string().describe("The registry."),
    username: z.string().describe("The user's name."),
    password: z.string().describe("The user's password."),
  }).describe("For a private registry. Fixpoint downloads nothing, and does not use them."),
  resources: z
    .array(
      goStruct("v1alpha1.Resource", {
        name: z.string().describe("The resource's name in the desired state."),
        base: goJson().describe("The resource, before the output patches it."),
      }),
    )
    .describe("For the PatchResources target."),
});

export const inputSchema = goStruct("v1alpha1.KCLInput", {
  ...objectFields,
  spec: specSchema.describe("The code, and how to run it."),
});

export type Spec = z.infer<typeof specSchema>;

export function targetOf({ target }: Spec): Target {
  return TARGETS.find((each) => each === target) ?? "Default";
}

/** `embedded` functions have a source by default. */
export function validate(spec: Spec, embedded: boolean): void {
  const required = (field: string, why: string, ...path: (string | number)[]): Fault =>
    new Fault(`invalid function input: spec.${field}: Required value: ${why}`, ["spec", ...path]);
  if (!spec.source && !embedded) throw required("source", "kcl source cannot be empty", "source");
  if (spec.target !== "PatchResources") return;
  const { resources = [] } = spec;
  if (resources.length === 0)
    throw required("Resources", "PatchResources target requires at least one resource", "target");
  for (const [index, { name, base }] of resources.entries()) {
    if (!name) throw required(`Resources[${index}].name`, "name cannot be empty", "resources", index);
    if (base === undefined) throw required(`Resources[${index}].base`, "base cannot be empty", "resources", index);
  }
}
