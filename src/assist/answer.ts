import type { Evaluated } from "../functions/definition.ts";
import type { Languages } from "../languages/evaluator.ts";
import type { AssistRequest } from "./request.ts";

export async function answer(request: AssistRequest, languages: Languages): Promise<Evaluated> {
  try {
    switch (request.type) {
      case "evaluate":
        return await (await import("./evaluate.ts")).evaluate(request, languages);
      case "format":
        return await (await import("./format.ts")).format(request, languages);
      case "schemas":
        return { value: await (await import("./schemas.ts")).schemas(request) };
    }
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}
