import type { Language } from "../languages/evaluator.ts";
import type { Implementation } from "./definition.ts";

export interface BuiltIn {
  /** The last path segment of its package. */
  readonly name: string;
  /** The API groups that its input is written with. */
  readonly inputGroups: readonly string[];
  /** The release nearest to the upstream commit that is modelled. */
  readonly release: string;
  readonly language?: Language;
  load(): Promise<{ readonly implementation: Implementation }>;
}

export const BUILT_INS: readonly BuiltIn[] = [
  {
    name: "function-cuefn",
    inputGroups: ["cuefn.meigma.io"],
    release: "v0.1.9",
    language: "cue",
    load: () => import("./cuefn/index.ts"),
  },
  {
    name: "function-hcl",
    inputGroups: ["hcl.fn.crossplane.io", "function-hcl"],
    release: "v0.2.0",
    language: "hcl",
    load: () => import("./hcl/index.ts"),
  },
  {
    name: "function-go-templating",
    inputGroups: ["gotemplating.fn.crossplane.io"],
    release: "v0.12.2",
    language: "template",
    load: () => import("./go-templating/index.ts"),
  },
  {
    name: "function-patch-and-transform",
    inputGroups: ["pt.fn.crossplane.io"],
    release: "v0.10.0",
    load: () => import("./patch-and-transform/index.ts"),
  },
  {
    name: "function-environment-configs",
    inputGroups: ["environmentconfigs.fn.crossplane.io"],
    release: "v0.7.0",
    load: () => import("./environment-configs/index.ts"),
  },
  {
    name: "function-extra-resources",
    inputGroups: ["extra-resources.fn.crossplane.io"],
    release: "v0.3.0",
    load: () => import("./extra-resources/index.ts"),
  },
  {
    name: "function-auto-ready",
    inputGroups: ["autoready.fn.crossplane.io"],
    release: "v0.7.0",
    load: () => import("./auto-ready/index.ts"),
  },
  {
    name: "function-sequencer",
    inputGroups: ["sequencer.fn.crossplane.io"],
    release: "v0.6.0",
    load: () => import("./sequencer/index.ts"),
  },
];
