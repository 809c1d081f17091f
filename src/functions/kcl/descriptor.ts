import type { FunctionDescriptor, LanguageDescriptor } from "../descriptor.ts";
import { highlighting } from "./highlighting.ts";

/** The function tells what a step's `source` is by how it starts. */
export const PATH_SOURCE = /^[./]/;
export const REMOTE_SOURCE = /^(?:(?:oci|https?|git|ssh):\/\/|git::|git@|(?:github\.com|gitlab\.com|bitbucket\.org)\/)/;

const language: LanguageDescriptor = {
  id: "kcl",
  name: "KCL",
  extensions: [".k"],
  comments: { lineComment: "#" },
  highlighting,
  formats: true,
  plainKey: /^[a-z_]\w*$/i,
  literal: (value) => JSON.stringify(value).replaceAll("${", "\\${"),
  exampleExpression: 'option("params").oxr.spec',
};

export const kcl: FunctionDescriptor = {
  name: "function-kcl",
  folder: "kcl",
  package: "xpkg.crossplane.io/crossplane-contrib/function-kcl:v0.12.2",
  inputGroups: ["krm.kcl.dev"],
  inputKind: "KCLInput",
  language,
  code: {
    inline: [["spec", "source"]],
    notInline: new RegExp(`${PATH_SOURCE.source}|${REMOTE_SOURCE.source}`),
    dependencies: ["spec", "dependencies"],
    embedded: true,
  },
  readsLookupsFrom: ["resources", "extraResources"],
  advice: {
    markReady: 'give it the annotation "krm.kcl.dev/ready" with the value "True"',
    guardLookup: "read the lookup with ?. and put what uses it under an if",
    nameResource: 'Give it a metadata.name, or the annotation "krm.kcl.dev/composition-resource-name".',
    unservedLookup: "Ask with the ExtraResources kind, and read extraResources.",
  },
};
