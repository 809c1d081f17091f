import { healthyStatus } from "../../kube/healthy-status.ts";
import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, objectAt } from "../../kube/json.ts";
import { defines, definitionsOf } from "../../kube/schema/definition.ts";
import type { Schema } from "../../kube/schema/structure.ts";
import { writtenIn } from "../../scenario/imports/written.ts";
import { useSession } from "../session/store.ts";
import { type TypeOf, typesIn } from "./typed-text.ts";

/** From the CRD or XRD that the run read, if it read one. */
function schemaOf(object: JsonObject): Schema {
  const { files, outline } = useSession.getState();
  const kind = identityOf(object);
  const paths = (outline?.roles ?? []).flatMap(({ object: title, role, range }) =>
    role !== "none" && /^(?:Custom|Composite)ResourceDefinition /.test(title ?? "") ? range.file : [],
  );
  return [...new Set(paths)]
    .filter((path) => files?.get(path)?.includes(kind.kind))
    .flatMap((path) => writtenIn(path, files?.get(path) ?? "").map(({ document }) => document.object))
    .filter((definition) => defines(definition, kind))
    .flatMap((definition) => definitionsOf(definition))
    .find(({ apiVersion }) => apiVersion === kind.apiVersion)?.schema;
}

/** The types of an object's fields. What a provider reports under `atProvider` mirrors `forProvider`. */
export function fieldTypesOf(object: JsonObject = {}): TypeOf {
  const mirrored = { atProvider: objectAt(object, "spec", "forProvider") ?? {} };
  return typesIn(schemaOf(object), [object, { status: mirrored }, { status: healthyStatus(object) ?? {} }]);
}
