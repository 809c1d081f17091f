import type { FunctionDescriptor, LanguageDescriptor } from "../descriptor.ts";
import { highlighting } from "./highlighting.ts";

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
  hasOwnRender: true,
};
