import type { JsonObject } from "../../kube/json.ts";
import type { Implementation } from "../definition.ts";
import { failed } from "../sdk/fault.ts";
import { decodeInput } from "../sdk/input.ts";
import { fatal, startResponse } from "../sdk/response.ts";
import { Composer } from "./composer.ts";
import { inputSchema } from "./input.ts";
import { type Plan, planOf } from "./plan.ts";

export const implementation: Implementation = {
  inputSchema,
  create({ input: locator }) {
    let last: { readonly input: JsonObject | undefined; readonly plan: Plan } | undefined;
    return async (request) => {
      const response = startResponse(request);
      let composer: Composer | undefined;
      try {
        let plan = last?.input === request.input ? last?.plan : undefined;
        if (!plan) {
          const decoded = decodeInput(inputSchema, request, locator, "cannot get Function input");
          if (decoded.error !== undefined) return fatal(response, decoded.error, decoded.notes);
          plan = await planOf(decoded.input, locator);
          last = { input: request.input, plan };
        }
        composer = new Composer(plan, request, response);
        composer.compose();
        return { response, notes: composer.notes() };
      } catch (error) {
        return failed(response, error, locator, { patches: composer?.notes().patches ?? [] });
      }
    };
  },
};
