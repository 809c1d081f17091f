import type { Implementation } from "../definition.ts";
import { evaluate } from "./evaluate.ts";
import { inputSchema } from "./input.ts";
import { runTemplate } from "./run.ts";

export const implementation: Implementation = {
  inputSchema,
  create: (environment) => (request, moment) => runTemplate(environment, request, moment),
  evaluate,
};
