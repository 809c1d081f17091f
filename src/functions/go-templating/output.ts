import { type JsonObject, leavesOf, type Path } from "../../kube/json.ts";
import { InputError, type Locator, type SourceRange } from "../../kube/source.ts";
import { mayHaveMisreadNumber, misreading } from "../../kube/yaml/misread-number.ts";
import { readYaml } from "../../kube/yaml/read.ts";
import type { Notes } from "../../trace/notes.ts";
import type { Lines, Rendering } from "./rendering.ts";
import type { Template } from "./template.ts";

/** An object that the template printed. */
export interface Manifest {
  readonly object: JsonObject;
  /** The template lines that printed the field at this path, or its nearest ancestor. */
  locate(path?: Path): SourceRange | undefined;
}

/** A template's output, with the way back from each of its lines to the user's files. */
export class Output {
  readonly lines: readonly string[];
  readonly #rendering: Rendering;
  readonly #template: Template;

  constructor(rendering: Rendering, template: Template) {
    this.lines = rendering.text.split("\n");
    this.#rendering = rendering;
    this.#template = template;
  }

  manifests(): Manifest[] {
    return this.#rendering.documents.map(({ object, lines }) => ({ object, locate: this.locatorOf(lines) }));
  }

  /** The numbers that were printed without quotes and mean something else for it, such as an account ID's leading zero. */
  misreadNumbers(): NonNullable<Notes["misreadNumbers"]> {
    if (!mayHaveMisreadNumber(this.#rendering.text)) return [];
    return this.#rendering.documents.flatMap(({ object, lines }) => {
      const [document] = mayHaveMisreadNumber(this.lines.slice(lines.first - 1, lines.last).join("\n"))
        ? this.#read(lines)
        : [];
      return [...leavesOf(document && object)].flatMap(([field, value]) => {
        const place = typeof value === "number" ? document?.locate(field) : undefined;
        if (!place || typeof value !== "number") return [];
        const line = lines.first - 1 + (place.endLine ?? place.line);
        const found = misreading(this.lines[line - 1] ?? "", place, field, value);
        return found
          ? [{ text: found.text, effect: found.effect, field, range: this.locate({ first: line, last: line }) }]
          : [];
      });
    });
  }

  /** From the template line of the first of these lines that has content, to that of the last. */
  locate({ first, last }: Lines): SourceRange | undefined {
    const origins = this.#rendering.origins
      .slice(first - 1, last)
      .filter((origin, index) => origin > 0 && !/^(---|\s*#)/.test(this.lines[first - 1 + index] ?? ""));
    const [line = this.#rendering.origins.slice(0, first).findLast((origin) => origin > 0)] = origins;
    if (line === undefined) return undefined;
    const endLine = origins.at(-1) ?? line;
    return this.#template.locate(endLine > line ? { line, endLine } : { line });
  }

  /** Go's decoder keeps no positions, so a document is read again here, and only if one of its fields is asked for. */
  locatorOf(lines: Lines): Manifest["locate"] {
    let read: readonly Locator[] | undefined;
    return (path = []) => {
      if (path.length > 0) read ??= this.#read(lines);
      const found = path.length > 0 ? read?.[0]?.locate(path) : undefined;
      if (found === undefined) return this.locate(lines);
      const above = lines.first - 1;
      return this.locate({ first: above + found.line, last: above + (found.endLine ?? found.line) });
    };
  }

  #read({ first, last }: Lines): readonly Locator[] {
    try {
      return readYaml("", this.lines.slice(first - 1, last).join("\n"));
    } catch (cause) {
      if (cause instanceof InputError) return [];
      throw cause;
    }
  }
}
