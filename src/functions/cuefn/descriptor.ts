import type { FunctionDescriptor, LanguageDescriptor } from "../descriptor.ts";
import { highlighting } from "./highlighting.ts";

const PASTED_MODULE = 'module: "example.org/pasted@v0"\nlanguage: version: "v0.16.0"\n';

const language: LanguageDescriptor = {
  id: "cue",
  name: "CUE",
  extensions: [".cue"],
  binary: "cue",
  comments: { lineComment: "//" },
  highlighting,
  formats: true,
  // A leading `_` or `#` would name a hidden field or a definition.
  plainKey: /^[a-z$][\w$]*$/i,
  pasted(text) {
    if (!/^package +\w+\s*$/m.test(text)) return undefined;
    return [
      ["module/cue.mod/module.cue", PASTED_MODULE],
      ["module/main.cue", text],
    ];
  },
  exampleExpression: "input.spec",
};

export const cuefn: FunctionDescriptor = {
  name: "function-cuefn",
  folder: "cuefn",
  package: "ghcr.io/meigma/function-cuefn:v0.1.9",
  inputGroups: ["cuefn.meigma.io"],
  inputKind: "Input",
  language,
  code: { module: ["module"] },
  declaresXrd: true,
  readsLookupsFrom: ["resources"],
  routineConditions: ["FunctionSuccess"],
  ownCommand: "cuefn render",
  caseFiles: /^(?:(?<folder>.*)\/)?tests\/(?<name>[^/]*)\.txtar$/,
  impliedInput: { apiVersion: "cuefn.meigma.io/v1beta1", kind: "Input" },
  advice: {
    realRender: "The real function-cuefn fetches its CUE module from a registry, so publish the module first.",
  },
};
