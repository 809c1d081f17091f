import { conditionOf } from "../../kube/conditions.ts";
import { groupOf, identityOf } from "../../kube/identity.ts";
import { isObject, type JsonObject, own } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import { contextValue, EXTRA_RESOURCES_KEY } from "../sdk/context.ts";
import { Fault, within } from "../sdk/fault.ts";
import { goTypeOf } from "../sdk/go-value.ts";
import { type Regexps, regexpOf, submatches } from "../sdk/regexp.ts";
import type { ConditionMatcher, Matcher } from "./input.ts";

/** What the messages' regular expressions captured, by the name of each group. */
export type Groups = Map<string, string>;
export type Keyed = readonly (readonly [key: string, object: JsonObject])[];

/** What function-extra-resources left in the context, under the keys that matchers know it by. */
export function extraResourcesOf(request: RunFunctionRequest): Keyed {
  const found = contextValue(request, EXTRA_RESOURCES_KEY);
  if (found === undefined) return [];
  if (!isObject(found)) throw new Fault(`unexpected extra-resources type: ${goTypeOf(found)}`);
  return sortedEntries(found).flatMap(([into, objects]) => {
    const unexpected = `unexpected extra-resources value type for ${into}`;
    if (!Array.isArray(objects)) throw new Fault(`${unexpected}: ${goTypeOf(objects)}`);
    return objects.map((object, index) => {
      if (!isObject(object)) throw new Fault(`${unexpected} [${index}]: ${goTypeOf(object)}`);
      const { apiVersion, kind, namespace, name } = identityOf(object);
      return [["extra-resource", into, groupOf(apiVersion), kind, namespace, name].join("."), object] as const;
    });
  });
}

/** Upstream takes the resources in a map's random order. Here they are in the order of their names. */
function selected(matcher: Matcher, request: RunFunctionRequest, extra: Keyed, regexps: Regexps): JsonObject[] {
  const patterns = (matcher.resources ?? []).map(({ name = "" }, index) =>
    within(`cannot compile resource key regex, resourcesIndex: ${index}`, ["resources", index, "name"], () =>
      regexpOf(regexps, name),
    ),
  );
  const observed = sortedEntries(request.observed?.resources ?? {}).map(
    ([name, { resource = {} }]) => [name, resource] as const,
  );
  const named = [...observed, ...extra].filter(([key]) => patterns.some((pattern) => pattern.matcher(key).find()));
  const xr = matcher.includeCompositeAsResource ? [request.observed?.composite?.resource ?? {}] : [];
  return [...named.map(([, object]) => object), ...xr];
}

function captured(wanted: ConditionMatcher, index: number, object: JsonObject, regexps: Regexps): Groups | undefined {
  const { status, reason, message = "" } = conditionOf(object, wanted.type ?? "") ?? { status: "Unknown", reason: "" };
  if ((wanted.reason ?? reason) !== reason || (wanted.status ?? status) !== status) return undefined;
  const source = wanted.message;
  if (source === undefined) return new Map();
  const regexp = within("cannot compile message regex", ["conditions", index, "message"], () =>
    regexpOf(regexps, source),
  );
  const [whole, ...groups] = submatches(regexp, message);
  const names = new Map(Object.entries(regexp.namedGroups()).map(([name, number]) => [number, name]));
  return whole === undefined ? undefined : new Map(groups.map((text, at) => [names.get(at + 1) ?? "", text]));
}

/** Undefined if the matcher does not match. */
export function match(
  matcher: Matcher,
  request: RunFunctionRequest,
  extra: Keyed,
  regexps: Regexps,
): Groups | undefined {
  const objects = selected(matcher, request, extra, regexps);
  const conditions = [...(matcher.conditions ?? []).entries()];
  if (objects.length === 0 || conditions.length === 0) return undefined;
  // As upstream, this also keeps what was captured from a resource that then fails another condition.
  const groups: Groups = new Map();
  const holds =
    (object: JsonObject) =>
    ([index, wanted]: [number, ConditionMatcher]): boolean => {
      const found = captured(wanted, index, object, regexps);
      for (const [name, text] of found ?? []) groups.set(name, text);
      return found !== undefined;
    };
  const ways: Record<string, () => boolean> = {
    AnyResourceMatchesAnyCondition: () => objects.some((object) => conditions.some(holds(object))),
    AnyResourceMatchesAllConditions: () => objects.some((object) => conditions.every(holds(object))),
    AllResourcesMatchAnyCondition: () => objects.every((object) => conditions.filter(holds(object)).length > 0),
  };
  const matches = own(ways, matcher.type ?? "")?.() ?? objects.every((object) => conditions.every(holds(object)));
  return matches ? groups : undefined;
}
