import type { Json, JsonObject } from "../../../kube/json.ts";
import { memo } from "../../../kube/memo.ts";
import type { Evaluator } from "../../../languages/evaluator.ts";
import { GRAMMAR } from "./grammar.ts";
import { Handles } from "./handles.ts";
import type { Diagnostic, Entered, Entry, Parsed, UserFunction } from "./messages.ts";

const KEPT_SOURCE = 512 * 1024;
const KEPT_OBJECTS = 4 * 1024 * 1024;

export interface ParsedFile extends Parsed {
  readonly id: number;
}

const textOf = memo((object: JsonObject) => JSON.stringify(object));

/** The HCL binary, with what it has already parsed and converted. One call runs at a time, from `begin` to `end`. */
export class HclBinary {
  private readonly evaluator: Evaluator;
  private readonly files = new Handles<ParsedFile>(KEPT_SOURCE);
  private readonly objects = new Handles<{ readonly id: number }>(KEPT_OBJECTS);
  private unsent: Json[] = [];

  static readonly of = memo((evaluator: Evaluator) => new HclBinary(evaluator));

  private constructor(evaluator: Evaluator) {
    this.evaluator = evaluator;
    evaluator.call("grammar", GRAMMAR);
  }

  /** An expression or a template comes back as a body with one attribute. */
  parse(form: "file" | "expression" | "template", name: string, text: string): ParsedFile {
    return this.files.take(`${form} ${name}\n${text}`, (id) => ({
      id,
      ...this.evaluator.call<Parsed>("parse", { id, form, name, text }),
    }));
  }

  /** An id that stands for the object in `begin`. */
  store(object: JsonObject): number {
    return this.objects.take(textOf(object), (id) => {
      this.unsent.push(id, object);
      return { id };
    }).id;
  }

  /** Opens scope 0. Each number in `variables` is the id of a stored object. */
  begin(variables: JsonObject): void {
    if (this.unsent.length > 0) this.evaluator.call("store", this.unsent);
    this.unsent = [];
    this.evaluator.call("begin", variables);
  }

  /** Names the code of this call, and returns what went wrong in trying out the functions' locals. */
  link(files: readonly ParsedFile[], functions: readonly UserFunction[]): Diagnostic[] {
    return this.evaluator.call("link", { files: files.map(({ id }) => id), functions });
  }

  enter(entry: Entry): Entered {
    return this.evaluator.call("enter", entry);
  }

  /** Frees the call's scopes, and whatever has long gone unused. */
  end(): { readonly clockRead: boolean } {
    return { clockRead: this.evaluator.call("end", { files: this.files.endCall(), objects: this.objects.endCall() }) };
  }
}
