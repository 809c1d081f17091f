/** A line, a column, an end line and an end column. Lines count from 1 and columns from 0. */
export type Span = readonly [number, number, number, number];

/**
 * A node of the engine's syntax tree, which leaves out the fields that are empty. Only the fields that the outline
 * reads by name are listed, each with the types of node that have it.
 */
export interface Node {
  /** Absent on the parts of a node, such as a config's entry or a comprehension's clause. */
  readonly type?: string;
  readonly at?: Span;
  /** Identifier. */
  readonly names?: readonly string[];
  /** Import and an assignment's target have a string, and Schema a node. */
  readonly name?: string | Node;
  /** Import. */
  readonly path?: string;
  /** A literal's own value, or the operand of many. */
  readonly value?: string | number | Node;
  /** Assign, and a comprehension's clause. */
  readonly targets?: readonly Node[];
  /** AugAssign, Unification and Quant. */
  readonly target?: Node;
  /** An assignment's target, after its name. */
  readonly paths?: readonly Node[];
  /** If, Lambda, and a schema's declaration. A statement has a list. */
  readonly body?: Node | readonly Node[];
  readonly orelse?: Node | readonly Node[];
  readonly cond?: Node;
  /** ListIfItem, ConfigIfEntry and Quant. */
  readonly if_cond?: Node;
  /** Expr and ListIfItem. */
  readonly exprs?: readonly Node[];
  /** Config and ConfigIfEntry. */
  readonly items?: readonly Node[];
  readonly key?: Node;
  readonly config?: Node;
  readonly elts?: readonly Node[];
  readonly elt?: Node;
  readonly entry?: Node;
  readonly generators?: readonly Node[];
  readonly iter?: Node;
  readonly ifs?: readonly Node[];
  readonly variables?: readonly Node[];
  readonly test?: Node;
  /** Selector and Subscript. */
  readonly attr?: Node;
  readonly index?: Node;
  readonly has_question?: true;
  readonly func?: Node;
  /** Call has a list, and Lambda a node that holds one. */
  readonly args?: Node | readonly Node[];
  readonly keywords?: readonly Node[];
  readonly arg?: Node;
  /** JoinedString. */
  readonly values?: readonly Node[];
  readonly op?: string;
  readonly ops?: readonly string[];
  readonly left?: Node;
  readonly right?: Node;
  readonly comparators?: readonly Node[];
  readonly expr?: Node;
}

export interface ParsedFile {
  readonly name: string;
  /** It is one of the program's entries. */
  readonly main: boolean;
  readonly tree?: readonly Node[];
}

/** A place in a file, which is named as the engine names it. */
export interface Place {
  readonly file: string;
  readonly at: Span;
}

export function nodesOf(field: unknown): readonly Node[] {
  if (Array.isArray(field)) return field.filter((item) => typeof item === "object" && item !== null);
  return typeof field === "object" && field !== null ? [field] : [];
}

export function childrenOf(node: Node): readonly Node[] {
  return Object.values(node).flatMap(nodesOf);
}
