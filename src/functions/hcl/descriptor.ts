import type { FunctionDescriptor, LanguageDescriptor } from "../descriptor.ts";
import { highlighting } from "./highlighting.ts";

const BLOCK = /^(?:(?:resource|resources|requirement|composite|function) +"?[\w-]+"?|locals|group|context) *\{/m;

const language: LanguageDescriptor = {
  id: "hcl",
  name: "HCL",
  extensions: [".hcl"],
  binary: "hcl",
  comments: { lineComment: "#", blockComment: ["/*", "*/"] },
  highlighting,
  formats: true,
  plainKey: /^[a-z_][\w-]*$/i,
  literal: (value) => JSON.stringify(value).replaceAll(/([$%])\{/g, "$1$1{"),
  pasted: (text) => (BLOCK.test(text) ? [["main.hcl", text]] : undefined),
  exampleExpression: "req.composite.spec",
};

export const hcl: FunctionDescriptor = {
  name: "function-hcl",
  folder: "hcl",
  package: "xpkg.upbound.io/crossplane-contrib/function-hcl:v0.2.0-rc11",
  inputGroups: ["hcl.fn.crossplane.io", "function-hcl"],
  inputKind: "HclInput",
  language,
  code: { inline: [["hcl"]], archived: true },
  impliedInput: { apiVersion: "hcl.fn.crossplane.io/v1beta1", kind: "HclInput", source: "Inline" },
  readsLookupsFrom: ["extraResources"],
  routineConditions: ["FullyResolved", "HclDiagnostics"],
  advice: {
    guardLookup: "wrap the lookup in try()",
    noNamespace: "This selector cannot have a namespace, so select by labels, which match in all namespaces.",
  },
};
