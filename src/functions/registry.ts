import type { Language } from "../languages/evaluator.ts";
import type { Implementation } from "./definition.ts";

export interface BuiltIn {
  /** The last path segment of its package. */
  readonly name: string;
  /** The API groups that its input is written with. */
  readonly inputGroups: readonly string[];
  readonly language?: Language;
  load(): Promise<{ readonly implementation: Implementation }>;
}

export const BUILT_INS: readonly BuiltIn[] = [
  {
    name: "function-cuefn",
    inputGroups: ["cuefn.meigma.io"],
    language: "cue",
    load: () => import("./cuefn/index.ts"),
  },
  {
    name: "function-hcl",
    inputGroups: ["hcl.fn.crossplane.io", "function-hcl"],
    language: "hcl",
    load: () => import("./hcl/index.ts"),
  },
  {
    name: "function-go-templating",
    inputGroups: ["gotemplating.fn.crossplane.io"],
    language: "template",
    load: () => import("./go-templating/index.ts"),
  },
  {
    name: "function-patch-and-transform",
    inputGroups: ["pt.fn.crossplane.io"],
    load: () => import("./patch-and-transform/index.ts"),
  },
  {
    name: "function-environment-configs",
    inputGroups: ["environmentconfigs.fn.crossplane.io"],
    load: () => import("./environment-configs/index.ts"),
  },
  {
    name: "function-extra-resources",
    inputGroups: ["extra-resources.fn.crossplane.io"],
    load: () => import("./extra-resources/index.ts"),
  },
  {
    name: "function-auto-ready",
    inputGroups: ["autoready.fn.crossplane.io"],
    load: () => import("./auto-ready/index.ts"),
  },
  {
    name: "function-sequencer",
    inputGroups: ["sequencer.fn.crossplane.io"],
    load: () => import("./sequencer/index.ts"),
  },
];
