import type { Json, JsonObject, Path } from "../../kube/json.ts";
import type { SourceRange } from "../../kube/source.ts";
import type { Evaluator } from "../../languages/evaluator.ts";

/** An error from CUE. The stages are those that each operation in wasm/cue names. */
export interface Failure {
  readonly stage: string;
  readonly text: string;
  readonly faults: readonly Fault[];
}

export interface Fault {
  /** Labels as CUE spells them, so some are quoted. */
  readonly path: readonly string[];
  readonly message: string;
  readonly ranges: readonly SourceRange[];
  /** Where the path, or as much of it as is written anywhere, is declared. */
  readonly declared: readonly SourceRange[];
  /** The parts of `out.input` that it is about. */
  readonly causes?: readonly Path[];
}

export interface Declaration {
  /** One part for a fixed name. For a computed name, the fixed text around each computed part. */
  readonly label: readonly string[];
  readonly range: SourceRange;
  readonly guards: readonly Guard[];
}

export interface Guard {
  readonly keyword: "if" | "for";
  readonly text: string;
  readonly range: SourceRange;
  /** The operands of its `&&`, each with the parts of `out.input` that it depends on. */
  readonly parts: readonly { readonly text: string; readonly reads: readonly Path[] }[];
}

/** A field that is written with a value of its own. */
export interface Leaf {
  readonly path: readonly string[];
  readonly range: SourceRange;
  readonly reads: readonly Path[];
}

export interface Reference {
  readonly path: readonly string[];
  readonly range: SourceRange;
}

/** An entry of `out.requirements`. Empty fields are left out. */
export type Requirement = {
  readonly apiVersion: string;
  readonly kind: string;
  readonly matchName?: string;
  readonly matchLabels?: Record<string, string>;
  readonly namespace?: string;
};

interface Shapes {
  resources: Record<string, { readonly object: JsonObject | null; readonly ready: string }>;
  requirements: Record<string, Requirement>;
  object: JsonObject;
  json: Json;
}

export interface Reading<Value> {
  readonly value: Value | null;
  /** The Go type of a number in the value that is too big for a protobuf Struct. */
  readonly unfit?: string;
  readonly failure?: Failure;
}

/** How a filled value differs from the data that was filled in: as a whole, or in some of its fields or items. */
export interface Additions {
  readonly whole?: Json;
  readonly parts?: Readonly<Record<string, Additions>>;
}

/** The evaluator has bugs of its own. The binary survives them, and the operation throws. */
export function isPanic(cause: unknown): cause is Error {
  return cause instanceof Error && /^\w+ panicked: /.test(cause.message);
}

/** A module that the CUE binary has built and keeps. Reads and expressions see the latest fill. */
export class BuiltModule {
  readonly id: number;
  readonly #evaluator: Evaluator;
  #filled: { readonly json: string; readonly failure: Failure | null } | undefined;

  constructor(evaluator: Evaluator, id: number) {
    this.#evaluator = evaluator;
    this.id = id;
  }

  inspect(path: string): { exists: boolean; regular: string[]; failure?: Failure } {
    return this.#call("inspect", path);
  }

  fillInput(json: string): Failure | null {
    if (this.#filled?.json !== json) {
      this.#filled = undefined;
      this.#filled = { json, failure: this.#call("fill", { path: "out.input", json }) };
    }
    return this.#filled.failure;
  }

  read<Shape extends keyof Shapes>(
    path: string,
    shape: Shape,
    options: { optional?: true; unfilled?: true } = {},
  ): Reading<Shapes[Shape]> {
    return this.#call("read", { path, shape, ...options });
  }

  additions(path: string): Additions | null {
    return this.#call("additions", path);
  }

  evaluate(within: string, text: string): { value?: Json; text?: string; failure?: Failure } {
    return this.#call("evaluate", { within, text });
  }

  declarations(...path: string[]): Declaration[] {
    return this.#call("declarations", path);
  }

  leaves(...path: string[]): Leaf[] {
    return this.#call("leaves", path);
  }

  references(...through: string[]): Reference[] {
    return this.#call("references", through);
  }

  schemaKey(): string {
    return this.#call("schemaKey");
  }

  schemas(): { document?: JsonObject; error?: string } {
    return this.#call("schemas");
  }

  release(): void {
    this.#evaluator.call("release", this.id);
  }

  #call<Result>(operation: string, argument?: unknown): Result {
    return this.#evaluator.call(operation, { module: this.id, argument });
  }
}
