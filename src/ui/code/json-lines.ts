import type { Json } from "../../kube/json.ts";
import type { Line } from "./line.ts";
import { hasParts } from "./yaml-lines.ts";

export function* jsonLines(value: Json, lead = "", key?: string, comma = ""): Generator<Line> {
  if (typeof value !== "object" || value === null || !hasParts(value)) {
    const style = typeof value === "string" ? undefined : "literal";
    return yield { lead, key, text: JSON.stringify(value) + comma, style };
  }
  const list = Array.isArray(value);
  yield { lead, key, text: list ? "[" : "{" };
  const parts = Object.entries(value).filter(([, part]) => part !== undefined);
  for (const [i, [name, part]] of parts.entries()) {
    yield* jsonLines(part, `${lead}  `, list ? undefined : `${JSON.stringify(name)}:`, i < parts.length - 1 ? "," : "");
  }
  yield { lead, text: (list ? "]" : "}") + comma };
}
