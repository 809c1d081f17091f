import { LRUCache } from "lru-cache";
import { EPOCH } from "../../../kube/conditions.ts";
import { isObject, type Json, type JsonObject, mapValues, without } from "../../../kube/json.ts";
import { memo } from "../../../kube/memo.ts";
import { PRESERVE } from "../../../kube/schema/structure.ts";
import type { Evaluator } from "../../../languages/evaluator.ts";
import type { WorldHost } from "../../world.ts";
import type { KindInfo } from "./catalog.ts";
import type { GoRefusal } from "./refused.ts";

/** As wasm/apiserver/write has it. */
export interface Write {
  /** `submit` is an update that refuses unknown fields, as kubectl's does. `overwrite` is one that is not validated. */
  readonly verb: "apply" | "update" | "submit" | "overwrite";
  readonly manager: string;
  readonly subresource?: "status";
  readonly object: JsonObject;
  readonly live?: JsonObject;
  readonly uid?: string;
  readonly managedFields?: readonly Json[];
}

export type Answer =
  | { readonly refusal: GoRefusal }
  | { readonly refusal?: undefined; readonly object: JsonObject; readonly managedFields?: JsonObject[] };

const ANYTHING = { type: "object", [PRESERVE]: true };
const REMEMBERED_CHARACTERS = 8_000_000;
const REMEMBERED_SCHEMAS = 400;

/** etcd's default limit on one object. */
const ETCD_BYTES = 1.5 * 2 ** 20;
const TOO_LARGE = { invalid: false, message: "etcdserver: request is too large" };

/** Descriptions are most of a provider's CRD, and decide nothing. */
export const withoutDescriptions = memo((schema: JsonObject): JsonObject => {
  const bare = (part: Json): Json => (isObject(part) ? withoutDescriptions(part) : part);
  const rest = typeof schema.description === "string" ? without(schema, "description") : schema;
  return mapValues(rest, (value, key) => {
    if (key === "properties" && isObject(value)) return mapValues(value, bare);
    return key === "items" || key === "additionalProperties" ? bare(value) : value;
  });
});

const schemaText = memo((schema: JsonObject) => JSON.stringify(withoutDescriptions(schema)));

/** A running binary. Its answers depend on nothing but the request, so an edit sends only the objects that it changed. */
class Instance {
  private readonly evaluator: Evaluator;
  private readonly answers = new LRUCache<string, Answer>({
    maxSize: REMEMBERED_CHARACTERS,
    sizeCalculation: (_, key) => key.length,
  });
  private readonly schemas = new LRUCache<string, { readonly id: number; readonly usable: boolean }>({
    max: REMEMBERED_SCHEMAS,
    dispose: ({ id }) => void this.evaluator.call("define", { id }),
  });
  private defined = 0;

  constructor(evaluator: Evaluator) {
    this.evaluator = evaluator;
  }

  ask(operation: string, request: object, now = 0): Answer {
    const key = `${now} ${JSON.stringify(request)}`;
    let answer = this.answers.get(key);
    if (answer === undefined) {
      this.evaluator.setMoment({ now: EPOCH + now * 1000, seed: 0 });
      answer = this.evaluator.call<Answer>(operation, request);
      if (key.length > ETCD_BYTES && "object" in answer && JSON.stringify(answer.object).length > ETCD_BYTES)
        answer = { refusal: TOO_LARGE };
      this.answers.set(key, answer);
    }
    return answer;
  }

  /** The number that Go knows a schema by. One that it cannot use allows anything; its definition has a finding. */
  schemaId(schema: JsonObject = ANYTHING): number {
    let known = this.schemas.get(schemaText(schema));
    if (known === undefined) {
      const id = ++this.defined;
      known = { id, usable: this.evaluator.call<boolean>("define", { id, schema: withoutDescriptions(schema) }) };
      this.schemas.set(schemaText(schema), known);
    }
    return known.usable ? known.id : this.schemaId();
  }
}

const instanceOf = memo((evaluator: Evaluator) => new Instance(evaluator));

/** Kubernetes' own code. While the binary that it needs is loading, a method gives undefined. */
export class Kubernetes {
  private readonly binary: WorldHost["apiServerBinary"];

  constructor(binary: WorldHost["apiServerBinary"]) {
    this.binary = binary;
  }

  write(write: Write, info: KindInfo, now: number): Answer | undefined {
    const compiledIn = info.checkedBy === "go-types";
    const evaluator = this.binary(compiledIn ? "built-in-kinds" : "custom-resources");
    if (evaluator === undefined) return undefined;
    const instance = instanceOf(evaluator);
    const schema = compiledIn ? undefined : instance.schemaId(info.schema);
    const { statusSubresource: hasStatus, replicas } = info;
    return instance.ask("write", { ...write, schema, hasStatus, replicas }, Math.floor(now));
  }

  /** Why a CRD would be refused. kubectl is strict, and Crossplane drops unknown fields. */
  checkDefinition(crd: JsonObject, strict: boolean): GoRefusal | undefined {
    return this.check("checkDefinition", { crd, strict });
  }

  /** Why a schema cannot be parsed. The fields of the causes start inside it. */
  checkSchema(schema: JsonObject): GoRefusal | undefined {
    return this.check("checkSchema", withoutDescriptions(schema));
  }

  private check(operation: string, request: object): GoRefusal | undefined {
    const evaluator = this.binary("custom-resources");
    return evaluator && instanceOf(evaluator).ask(operation, request).refusal;
  }
}
