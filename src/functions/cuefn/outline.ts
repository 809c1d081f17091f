import { LRUCache } from "lru-cache";
import { memo } from "../../kube/memo.ts";
import type { SourceRange } from "../../kube/source.ts";
import type { RequirementDefinition, RequirementRead } from "../../trace/notes.ts";
import type { BuiltModule, Declaration, Reference } from "./binary.ts";
import { readOf } from "./reads.ts";

const KEPT_SELECTORS = 256;

/** The fields written for one struct. A name may be declared in several places, which CUE unifies. */
export interface Declarations {
  readonly fixed: ReadonlyMap<string, readonly Declaration[]>;
  /** Those with the most fixed text come first. */
  readonly computed: readonly Declaration[];
}

/** What a module's source says, whatever its input. */
export interface Outline {
  readonly resources: Declarations;
  readonly requirements: Declarations;
  readonly reads: readonly RequirementRead[];
  readonly status: readonly SourceRange[];
  /** The fields of a requirement's selector. */
  fieldsOf(key: string): RequirementDefinition["fields"];
}

export const outlineOf = memo((module: BuiltModule): Outline => {
  const requirements = indexed(module.declarations("out", "requirements"));
  const reads = new Map<string, RequirementRead>();
  for (const { path, range } of below("requiredResources", module.references("requiredResources"))) {
    const [name = ""] = path;
    const declared = declarationsOf(requirements, name).length > 0 || undefined;
    if (!reads.has(name)) reads.set(name, { name, range, field: "resources", ...(declared && { declared }) });
  }
  const fields = new LRUCache<string, NonNullable<RequirementDefinition["fields"]>>({
    max: KEPT_SELECTORS,
    memoMethod: (key) =>
      module.leaves("out", "requirements", key).map((leaf) => ({ ...leaf, reads: leaf.reads.map(readOf) })),
  });
  return {
    resources: indexed(module.declarations("out", "resources")),
    requirements,
    reads: [...reads.values()],
    status: declarationsOf(indexed(module.declarations("out")), "status").map(({ range }) => range),
    fieldsOf: (key) => fields.memo(key),
  };
});

function below(field: string, references: readonly Reference[]): Reference[] {
  return references.flatMap(({ path, range }) => {
    const [input, child, ...rest] = path[0] === "out" ? path.slice(1) : path;
    return input === "input" && child === field && rest.length > 0 ? [{ path: rest, range }] : [];
  });
}

function indexed(declarations: readonly Declaration[]): Declarations {
  const fixed = new Map<string, Declaration[]>();
  const computed: Declaration[] = [];
  // The longest declaration of a name is taken for its definition, and the others for additions to it.
  for (const declaration of declarations.toSorted((a, b) => linesOf(b.range) - linesOf(a.range))) {
    const [name = "", ...rest] = declaration.label;
    if (rest.length > 0) computed.push(declaration);
    else fixed.set(name, [...(fixed.get(name) ?? []), declaration]);
  }
  return { fixed, computed: computed.sort((a, b) => b.label.join("").length - a.label.join("").length) };
}

function linesOf({ line, endLine = line }: SourceRange): number {
  return endLine - line;
}

/** The declarations that could have given this name, likeliest first. */
export function declarationsOf({ fixed, computed }: Declarations, name: string): readonly Declaration[] {
  return fixed.get(name) ?? computed.filter(({ label }) => canSpell(label, name));
}

function canSpell(label: readonly string[], name: string): boolean {
  const [first = "", last = ""] = [label[0], label.at(-1)];
  let at = first.length;
  for (const part of label.slice(1, -1)) {
    const found = name.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return name.startsWith(first) && name.endsWith(last) && at <= name.length - last.length;
}

export function contains(outer: SourceRange, { file, line, column = 1 }: SourceRange): boolean {
  const { column: start = 1, endLine = outer.line, endColumn = Number.POSITIVE_INFINITY } = outer;
  const begun = line > outer.line || (line === outer.line && column >= start);
  return file === outer.file && begun && (line < endLine || (line === endLine && column < endColumn));
}
