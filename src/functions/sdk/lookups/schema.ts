import * as z from "zod";
import { goEnum, goInteger, goStruct } from "../input-schema.ts";

/** The parts of the input that function-environment-configs and function-extra-resources share, but for Go names. */
export function lookupFields(goPrefix: "EnvironmentSource" | "ResourceSource") {
  const matcher = goStruct(`v1beta1.${goPrefix}SelectorLabelMatcher`, {
    type: goEnum(`v1beta1.${goPrefix}SelectorLabelMatcherType`, ["FromCompositeFieldPath", "Value"]).describe(
      "Where the label's value comes from. The default is FromCompositeFieldPath.",
    ),
    key: z.string().describe("The label to match."),
    value: z.string().describe("The label's value, for type Value."),
    valueFromFieldPath: z.string().describe("The field of the XR that holds the label's value. It must be a string."),
    fromFieldPathPolicy: goEnum("v1beta1.FromFieldPathPolicy", ["Required", "Optional"]).describe(
      "Optional drops this label when the field cannot be read. The default, Required, fails the step.",
    ),
  });
  return {
    source: {
      type: goEnum(`v1beta1.${goPrefix}Type`, ["Reference", "Selector"]).describe(
        "Reference, the default, looks up by name; Selector by labels.",
      ),
      ref: goStruct(`v1beta1.${goPrefix}Reference`, { name: z.string().describe("The object's name.") }).describe(
        "The object to look up, for type Reference.",
      ),
    },
    selector: {
      matchLabels: z.array(matcher).describe("Labels that must all match. With none left, nothing is requested."),
      minMatch: goInteger("uint64").describe("The step fails with fewer matches than this."),
      maxMatch: goInteger("uint64").describe("Keeps only this many matches, after sorting."),
      sortByFieldPath: z.string().describe("The field to sort matches by, ascending. The default is metadata.name."),
    },
  };
}

export const resolutionPolicy = goStruct("v1beta1.Policy", {
  resolution: goEnum("common.ResolutionPolicy", ["Required", "Optional"]).describe(
    "Optional skips a Reference that finds nothing. The default, Required, fails the step. Selectors ignore it.",
  ),
}).describe("What to do when a reference finds nothing.");

export interface LabelMatcher {
  readonly type?: string;
  readonly key?: string;
  readonly value?: string;
  readonly valueFromFieldPath?: string;
  readonly fromFieldPathPolicy?: string;
}

export interface LabelSelector {
  readonly matchLabels?: readonly LabelMatcher[];
  readonly minMatch?: number;
  readonly maxMatch?: number;
  readonly sortByFieldPath?: string;
}

export interface Source {
  readonly type?: string;
  readonly ref?: { readonly name?: string };
  readonly selector?: LabelSelector;
}
