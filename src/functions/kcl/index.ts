import type { Implementation } from "../definition.ts";
import { call } from "./engine.ts";
import { evaluateExpression } from "./expression.ts";
import { inputSchema } from "./input.ts";
import { createFunction } from "./run.ts";

export const implementation: Implementation = {
  inputSchema,
  create: createFunction,
  evaluate: evaluateExpression,
  format: async (text, languages) =>
    (await call<string | null>(await languages.load("kcl"), "format", text)) ?? undefined,
};
