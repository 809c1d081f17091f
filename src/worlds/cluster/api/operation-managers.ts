import { OPERATION_MANAGER } from "../../../crossplane/names.ts";
import { type JsonObject, jsonEqual, stringAt } from "../../../kube/json.ts";

const isOperations = (entry: JsonObject): boolean => (stringAt(entry, "manager") ?? "").startsWith(OPERATION_MANAGER);

/**
 * Each Operation is a field manager of its own, so a schedule adds one to an object at every run, and each apply costs
 * more than the last. Of those that own the same fields one is enough to keep them, and it is `current` if it can be.
 */
export function withoutRepeatedOperations(managers: readonly JsonObject[], current: string): JsonObject[] {
  const operations = managers.filter(isOperations);
  const preferred = [...operations.filter(({ manager }) => manager === current), ...operations];
  const keeperOf = ({ fieldsV1 }: JsonObject): JsonObject | undefined =>
    preferred.find((other) => jsonEqual(other.fieldsV1, fieldsV1));
  return managers.filter((entry) => !isOperations(entry) || keeperOf(entry) === entry);
}
