import { quote } from "../../../kube/go-string.ts";
import { displayName, identityOf } from "../../../kube/identity.ts";
import { isObject, type JsonObject, objectAt, stringAt } from "../../../kube/json.ts";
import { InputError } from "../../../kube/source.ts";
import { readObjects } from "../../../kube/yaml/read.ts";
import type { TxtarSection } from "../../../scenario/txtar.ts";
import type { Fixtures } from "../two-passes.ts";
import { CaseError, type TestCase } from "./sections.ts";

const NAME_ANNOTATION = "crossplane.io/composition-resource-name";

export function sharedFixtures({ xr: xrSection, environment, required }: TestCase): Fixtures {
  const [xr = {}] = objectsOf(xrSection);
  if (Object.keys(xr).length === 0) throw new CaseError("xr.yaml is empty");
  if (!isObject(xr.spec)) throw new CaseError("xr.yaml must carry a spec object");
  return { xr, environment: objectsOf(environment)[0] ?? {}, objects: objectsOf(required) };
}

export function observedFixtures(section: TxtarSection | undefined): Record<string, JsonObject> {
  const observed = new Map<string, JsonObject>();
  for (const object of objectsOf(section)) {
    const subject = `${section?.name}: observed resource ${describe(object)}`;
    const name = stringAt(objectAt(object, "metadata", "annotations"), NAME_ANNOTATION);
    if (!name) throw new CaseError(`${subject} must set a non-empty ${quote(NAME_ANNOTATION)} annotation`);
    const earlier = observed.get(name);
    if (earlier) {
      const origin = `${describe(earlier)} (${NAME_ANNOTATION} annotation)`;
      throw new CaseError(`${subject} duplicates stable name ${quote(name)} from ${origin}`);
    }
    observed.set(name, object);
  }
  return Object.fromEntries(observed);
}

function describe(object: JsonObject): string {
  const identity = identityOf(object);
  return displayName({ ...identity, kind: identity.kind || "<unknown-kind>", name: identity.name || "<unnamed>" });
}

function objectsOf(section: TxtarSection | undefined): JsonObject[] {
  if (!section) return [];
  try {
    return readObjects(section.name, section.text).map(({ object }) => object);
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    const line = section.line + (cause.range?.line ?? 1) - 1;
    throw new CaseError(`cannot parse ${section.name}: line ${line}: ${cause.message}`);
  }
}
