import * as z from "zod";
import { stringAt } from "../../kube/json.ts";
import type { Implementation } from "../definition.ts";
import { decodeInput } from "../sdk/input.ts";
import { goEnum, goStruct, objectFields } from "../sdk/input-schema.ts";
import { evaluateExpression, formatHcl } from "./assist.ts";
import { HclBinary } from "./language/binary.ts";
import { failedCall, run, type Source, sourceOf } from "./run.ts";

const inputSchema = goStruct("v1beta1.HclInput", {
  ...objectFields,
  source: goEnum("v1beta1.ScriptSource", ["Inline"]).describe("Where the code is. The function does not check it."),
  hcl: z.string().describe('The module, as a txtar archive: each file starts with a line such as "-- main.hcl --".'),
  debug: z.boolean().describe("Logs every request and response. It does not change the result."),
  debugNew: z.boolean().describe("Logs them only for an XR that has no composed resources yet."),
});

export const implementation: Implementation = {
  inputSchema,

  create({ input, languages }) {
    let source: Source | undefined;
    return async (request, moment) => {
      const decoded = decodeInput(inputSchema, request, input, "unable to get input");
      if (decoded.error !== undefined) return failedCall(decoded.error, decoded.notes);
      const { hcl = "" } = decoded.input;
      const current = source?.text === hcl ? source : sourceOf(hcl, input);
      source = current;
      const evaluator = await languages.load("hcl");
      evaluator.setMoment(moment);
      return run(HclBinary.of(evaluator), current, request);
    };
  },

  async evaluate(expression, { languages }, request, moment) {
    const evaluator = await languages.load("hcl");
    evaluator.setMoment(moment);
    return evaluateExpression(HclBinary.of(evaluator), expression, stringAt(request.input, "hcl") ?? "", request);
  },

  async format(text, languages) {
    return formatHcl(await languages.load("hcl"), text);
  },
};
