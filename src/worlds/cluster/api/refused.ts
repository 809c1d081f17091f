import { Failure } from "../../../crossplane/failure.ts";
import { annotationOf, RESOURCE_NAME } from "../../../crossplane/xr.ts";
import { identityOf } from "../../../kube/identity.ts";
import { isObject, type Json, type JsonObject, own, type Path, valueAt } from "../../../kube/json.ts";
import type { SourceDocument } from "../../../kube/source.ts";
import type { Refusal, RefusalCause } from "../../../trace/refusal.ts";

export interface GoRefusal {
  /** HTTP status 422. */
  readonly invalid: boolean;
  readonly message: string;
  readonly causes?: readonly Omit<RefusalCause, "path">[];
}

/** The API server refused a write for what the object holds. */
export class Refused extends Failure {
  readonly refusal: Refusal;

  constructor(object: JsonObject, { invalid, message, causes }: GoRefusal) {
    super(message, invalid ? "invalid" : "other");
    const resource = annotationOf(object, RESOURCE_NAME);
    this.refusal = {
      object: identityOf(object),
      ...(resource && { resource }),
      message,
      causes: (causes ?? [{ field: "", message }]).map((cause) => ({ ...cause, path: pathIn(object, cause.field) })),
    };
  }

  /** The refusal of one of the scenario's own documents, with each cause on its line. */
  in(source: SourceDocument): Refusal {
    const causes = this.refusal.causes.map((cause) => ({ ...cause, range: source.locate(cause.path) }));
    return { ...this.refusal, causes };
  }
}

const BRACKETED = /^\[((?:"(?:\\.|[^"\\])*"|[^\]"])*)\]/;
const LIST_KEY = /([^=,]*)=("(?:\\.|[^"\\])*"|[^,]*)/g;

/**
 * Follows a field as the API server names it: `spec.ports[0].name`, `data[a.b]`, or, from the field manager,
 * `.spec.containers[name="app"].env` and `.metadata.labels.a.b/c`. Only the object can tell where a dotted key ends.
 */
function pathIn(object: JsonObject, field: string): Path {
  const path: (string | number)[] = [];
  for (let rest = field === "<nil>" ? "" : field.replace(/^\./, ""); rest !== ""; ) {
    const here = valueAt(object, ...path);
    const [bracketed, inside = ""] = BRACKETED.exec(rest) ?? [];
    const text = bracketed ?? keyAtStart(here, rest);
    const step = bracketed === undefined ? text : Array.isArray(here) ? indexIn(here, inside) : inside;
    if (step === -1) break;
    path.push(step);
    rest = rest.slice(text.length).replace(/^\./, "");
  }
  return path;
}

function keyAtStart(here: Json | undefined, text: string): string {
  const ends = [...text.matchAll(/(?!^)[.[]|$/g)].map(({ index }) => text.slice(0, index));
  return (isObject(here) ? ends.findLast((key) => own(here, key) !== undefined) : undefined) ?? ends[0] ?? text;
}

function indexIn(list: readonly Json[], inside: string): number {
  if (/^\d+$/.test(inside)) return Number(inside);
  const keys = [...inside.matchAll(LIST_KEY)];
  // A key that an item lacks was filled in from its default.
  return list.findIndex((item) =>
    keys.every(([, key, text]) => {
      const value = key ? valueAt(item, key) : item;
      return value === undefined || JSON.stringify(value) === text;
    }),
  );
}
