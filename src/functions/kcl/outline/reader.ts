import { combined, listOf, nested } from "./operators.ts";
import { childrenOf, type Node, nodesOf, type ParsedFile, type Place } from "./tree.ts";
import {
  ANY,
  choicesOf,
  derived,
  either,
  type Guard,
  type Item,
  itemsOf,
  joinTexts,
  literalOf,
  MOST_ITEMS,
  needsOf,
  type ParamsPath,
  type Read,
  textOf,
  UNKNOWN,
  united,
  type Value,
} from "./values.ts";

interface Scope {
  readonly file: string;
  readonly names: Map<string, Value>;
  readonly parent?: Scope;
  /** A name of the package that is assigned further down. */
  readonly later?: (name: string) => Value | undefined;
}

const IMPURE = new Set(["datetime.now", "datetime.today", "datetime.date", "datetime.ticks", "crypto.uuid"]);
const MOST_STEPS = 300_000;
const DEEPEST = 200;
const MOST_UNROLLED = 24;

const within = (parent: Scope, names: Iterable<[string, Value]> = []): Scope => ({
  file: parent.file,
  names: new Map(names),
  parent,
});
const placeOf = ({ file }: Scope, { at = [1, 0, 1, 0] }: Node): Place => ({ file, at });
const literal = (text: string): Value => ({ reads: [], text: [text] });
const nameOf = (node: Node | undefined): string =>
  typeof node?.name === "string" ? node.name : (node?.names?.[0] ?? "");

/** Follows values through a program without running it, along both sides of every condition. */
export class Reader {
  readonly reads: Read[] = [];
  readonly impure: (Place & { readonly name: string })[] = [];
  readonly assertions: Guard[] = [];
  /** The main package's names, where each is first assigned. */
  readonly declared = new Map<string, Place>();
  /** What top-level expressions and `yaml_stream` give. */
  readonly emitted: Item[] = [];
  readonly main: ReadonlyMap<string, Value>;
  readonly #files: readonly ParsedFile[];
  readonly #packages = new Map<string, Map<string, Value>>();
  readonly #active = new Set<Node>();
  #steps = 0;
  #depth = 0;

  constructor(files: readonly ParsedFile[]) {
    this.#files = files;
    this.main = this.#package(
      "",
      files.filter(({ main }) => main),
    );
  }

  #package(key: string, files: readonly ParsedFile[]): Map<string, Value> {
    const names = new Map<string, Value>();
    this.#packages.set(key, names);
    const pending = new Map<string, () => Value>();
    const later = (name: string): Value | undefined => {
      const read = pending.get(name);
      pending.delete(name);
      const value = read?.();
      if (value) pending.set(name, () => value);
      return value;
    };
    const scopes = files.map(({ name: file, tree = [] }) => ({ tree, scope: { file, names, later } }));
    for (const { tree, scope } of scopes) {
      for (const node of tree) {
        if (node.type === "Import") names.set(nameOf(node), this.#imported(node));
        const [target] = node.targets ?? [];
        if (!target || pending.has(nameOf(target))) continue;
        pending.set(nameOf(target), () => this.#value(node.value, scope));
        if (key === "") this.declared.set(nameOf(target), placeOf(scope, target));
      }
    }
    for (const { tree, scope } of scopes) this.#block(tree, scope, key === "" ? [] : undefined);
    return names;
  }

  #imported({ path = "" }: Node): Value {
    const place = `/${path.replaceAll(".", "/")}`;
    const isIn = ({ name }: ParsedFile): boolean =>
      name.endsWith(`${place}.k`) || name.slice(0, name.lastIndexOf("/")).endsWith(place);
    const member = (name: string): Value => {
      const call = (positional: readonly Value[], _: unknown, from: Place): Value => {
        if (IMPURE.has(`${path}.${name}`)) this.impure.push({ ...from, name: `${path}.${name}` });
        if (name === "yaml_stream") this.emitted.push(...itemsOf(positional[0] ?? UNKNOWN));
        return derived(positional);
      };
      const names = this.#packages.get(path) ?? this.#package(path, this.#files.filter(isIn));
      return names.get(name) ?? { reads: [], call };
    };
    return { reads: [], member };
  }

  /** The value of its last statement. `guards` is given at the top of the main package, where expressions are output. */
  #block(statements: unknown, scope: Scope, guards?: readonly Guard[]): Value {
    return nodesOf(statements).reduce((_, node) => this.#statement(node, scope, guards), UNKNOWN);
  }

  #statement(node: Node, scope: Scope, guards?: readonly Guard[]): Value {
    switch (node.type) {
      case "Import":
        return UNKNOWN;
      case "Assign":
      case "Unification":
      case "AugAssign": {
        const value =
          node.type === "Unification"
            ? this.#instance(nodesOf(node.value)[0] ?? {}, scope)
            : this.#value(node.value, scope);
        for (const target of node.targets ?? nodesOf(node.target)) {
          const old = (): Value => this.#lookUp(nameOf(target), scope);
          const keys = (target.paths ?? []).map((key) =>
            typeof key.value === "string" ? key.value : literalOf(this.#value(key.value, scope)),
          );
          const whole =
            keys.length > 0
              ? united(old(), nested(keys, value, placeOf(scope, target)))
              : node.op
                ? combined(node.op, old(), value)
                : value;
          scope.names.set(nameOf(target), whole);
        }
        return value;
      }
      case "If": {
        const guard = this.#guard(node.cond, scope);
        const [yes, no] = [within(scope), within(scope)];
        const result = either(
          guard,
          this.#block(node.body, yes, guards && [...guards, guard]),
          this.#block(node.orelse, no, guards && [...guards, { ...guard, negated: true }]),
        );
        for (const name of new Set([...yes.names.keys(), ...no.names.keys()])) {
          scope.names.set(name, either(guard, this.#lookUp(name, yes, false), this.#lookUp(name, no, false)));
        }
        return result;
      }
      case "Expr": {
        const value = this.#block(
          node.exprs?.map((expr) => ({ type: "Value", expr })),
          scope,
        );
        if (guards) this.emitted.push(...(value.items ? itemsOf(value, guards) : choicesOf(value, guards)));
        return value;
      }
      case "Assert":
        this.assertions.push(this.#guard(node.test, scope));
        return UNKNOWN;
      case "Value":
        return this.#value(node.expr, scope);
      case "Schema":
        this.#block(node.body, within(scope));
        return UNKNOWN;
      default:
        return this.#value(node, scope);
    }
  }

  #lookUp(name: string, scope: Scope | undefined, forward = true): Value {
    if (!scope) return UNKNOWN;
    return (
      scope.names.get(name) ?? (forward ? scope.later?.(name) : undefined) ?? this.#lookUp(name, scope.parent, forward)
    );
  }

  #guard(condition: Node | undefined, scope: Scope): Guard {
    const value = this.#value(condition, scope);
    return { ...placeOf(scope, condition ?? {}), reads: value.reads, needs: needsOf(value) };
  }

  #value(field: unknown, scope: Scope): Value {
    const [node] = nodesOf(field);
    if (!node || this.#steps++ > MOST_STEPS || this.#depth > DEEPEST) return UNKNOWN;
    this.#depth++;
    const value = this.#expression(node, scope);
    this.#depth--;
    return value;
  }

  #expression(node: Node, scope: Scope): Value {
    const read = (field: unknown): Value => this.#value(field, scope);
    const place = placeOf(scope, node);
    switch (node.type) {
      case "StringLit":
        return literal(String(node.value ?? ""));
      case "NumberLit":
        return UNKNOWN;
      case "NameConstantLit":
        return node.value === "True" ? UNKNOWN : { reads: [], isFalse: true };
      case "JoinedString": {
        const parts = (node.values ?? []).map(read);
        return { ...derived(parts), text: joinTexts(parts.map(textOf)) };
      }
      case "FormattedValue":
        return read(node.value);
      case "Paren":
        return read(node.expr);
      case "Identifier": {
        const [first = "", ...keys] = node.names ?? [];
        return this.#member(this.#lookUp(first, scope), keys, place);
      }
      case "Selector":
        return this.#member(read(node.value), node.attr?.names ?? [], place);
      case "Subscript": {
        const [parent, index] = [read(node.value), read(node.index)];
        if (!node.index) return derived([parent]);
        const number = node.index.type === "NumberLit" ? nodesOf(node.index.value)[0]?.value : undefined;
        return this.#member(parent, [typeof number === "number" ? number : (literalOf(index) ?? textOf(index))], place);
      }
      case "Compare": {
        const [left = UNKNOWN, right = UNKNOWN, ...rest] = [node.left, ...(node.comparators ?? [])].map(read);
        const equals = node.ops?.join() === "Eq" ? literalOf(right) : undefined;
        if (equals !== undefined && left.path && !left.needs)
          return { reads: left.reads, needs: [{ path: left.path, equals }] };
        const tests = node.ops?.[0]?.endsWith("In") && right.path && (left.text || right.path.length === 1);
        return derived([left, tests ? this.#member(right, [literalOf(left) ?? textOf(left)], place) : right, ...rest]);
      }
      case "Binary":
        return combined(node.op, read(node.left), read(node.right));
      case "If":
        return either(this.#guard(node.cond, scope), read(node.body), read(node.orelse));
      case "List":
      case "ListIfItem":
        return listOf(this.#items(node.type === "List" ? (node.elts ?? []) : [node], scope, []));
      case "Config":
      case "ConfigIfEntry":
        return {
          ...this.#config(node.type === "Config" ? (node.items ?? []) : [{ value: node }], within(scope)),
          place,
          madeBy: undefined,
        };
      case "Schema":
        return this.#instance(node, scope);
      case "ListComp":
        return listOf(
          this.#loop(node.generators ?? [], scope, [], (inner, guards) =>
            choicesOf(this.#value(node.elt, inner), guards),
          ),
        );
      case "DictComp": {
        const entries = this.#loop(node.generators ?? [], scope, [], (inner, guards) => [
          { value: this.#config(nodesOf(node.entry), inner, true), guards },
        ]);
        return entries.reduce((all, { value }) => united(all, value), UNKNOWN);
      }
      case "Quant": {
        const clause = { targets: node.variables, iter: node.target, ifs: nodesOf(node.if_cond) };
        const tested = listOf(
          this.#loop([clause], scope, [], (inner, guards) => choicesOf(this.#value(node.test, inner), guards)),
        );
        return node.op === "Map" ? tested : { ...(node.op === "Filter" && read(node.target)), reads: tested.reads };
      }
      case "Lambda":
        return this.#lambda(node, scope);
      case "Call":
        return this.#call(node, scope);
      default:
        return derived(childrenOf(node).map(read));
    }
  }

  #member(parent: Value, keys: ParamsPath, place: Place): Value {
    let value = parent;
    for (const [index, key] of keys.entries()) {
      const known = typeof key === "string" ? (value.member?.(key) ?? value.fields?.get(key)) : undefined;
      if (known) value = known;
      else if (!value.path || value.path.length > 32) return derived([value]);
      else {
        const read = { ...place, path: [...value.path, ...keys.slice(index)] };
        this.reads.push(read);
        return { path: read.path, reads: [read] };
      }
    }
    return value;
  }

  #items(elements: readonly Node[], scope: Scope, guards: readonly Guard[]): Item[] {
    return elements.flatMap((node) => {
      if (node.type === "Starred") return itemsOf(this.#value(node.value, scope), guards);
      if (node.type !== "ListIfItem") return choicesOf(this.#value(node, scope), guards);
      const guard = this.#guard(node.if_cond, scope);
      return [
        ...this.#items(node.exprs ?? [], scope, [...guards, guard]),
        ...itemsOf(this.#value(node.orelse, scope), [...guards, { ...guard, negated: true }]),
      ];
    });
  }

  /** An entry sees those before it. In a comprehension, a key that is a name stands for that name's value. */
  #config(entries: readonly Node[], scope: Scope, computed = false): Value {
    let config: Value = { reads: [], fields: new Map() };
    for (const entry of entries.slice(0, MOST_UNROLLED * 10)) {
      const [node = {}] = nodesOf(entry.value);
      if (node.type === "ConfigIfEntry") {
        const guard = this.#guard(node.if_cond, scope);
        const both = either(guard, this.#config(node.items ?? [], scope), this.#value(node.orelse, scope));
        config = united(config, both);
        continue;
      }
      const value = this.#value(node, scope);
      const keys = entry.key && ((!computed && entry.key.names) || [literalOf(this.#value(entry.key, scope))]);
      config = united(config, keys ? nested(keys, value, placeOf(scope, entry.key ?? {})) : value);
      if (keys?.length === 1 && keys[0] && entry.key?.names && !computed) scope.names.set(keys[0], value);
    }
    return config;
  }

  #instance(node: Node, scope: Scope): Value {
    const schema = nodesOf(node.name)[0]?.names?.at(-1);
    return { ...this.#value(node.config, scope), schema, place: placeOf(scope, node) };
  }

  /** A short list that the code spells out is followed item by item, and anything else once. */
  #loop(
    clauses: readonly Node[],
    scope: Scope,
    guards: readonly Guard[],
    body: (scope: Scope, guards: readonly Guard[]) => readonly Item[],
  ): readonly Item[] {
    const [clause, ...rest] = clauses;
    if (!clause) return body(scope, guards);
    const source = this.#value(clause.iter, scope);
    const place = placeOf(scope, clause.iter ?? {});
    const names = (clause.targets ?? []).map(nameOf);
    const spelt =
      source.items?.length &&
      (source.items.length <= MOST_UNROLLED ||
        source.items.some(({ value }) => value.fields?.has("kind") || value.schema));
    // With one variable, a loop over a dict gives its keys.
    const givesKeys = names.length === 1 && source.path?.length === 1;
    const each: Item = {
      value: givesKeys ? derived([source]) : this.#member(source, [ANY], place),
      guards: [{ ...place, reads: source.reads, needs: needsOf(source), loop: true }],
    };
    return (spelt ? (source.items ?? []) : [each])
      .flatMap((item) => {
        const inner = within(
          scope,
          names.map((name, index) => [name, index === names.length - 1 ? item.value : UNKNOWN]),
        );
        const conditions = (clause.ifs ?? []).map((condition) => this.#guard(condition, inner));
        return this.#steps > MOST_STEPS
          ? []
          : this.#loop(rest, inner, [...guards, ...item.guards, ...conditions], body);
      })
      .slice(0, MOST_ITEMS);
  }

  #lambda(node: Node, scope: Scope): Value {
    const names = nodesOf(nodesOf(node.args)[0]?.args).map(nameOf);
    const call: Value["call"] = (positional, named, madeBy) => {
      if (this.#active.has(node)) return derived(positional);
      this.#active.add(node);
      const result = this.#block(
        node.body,
        within(
          scope,
          names.map((name, index) => [name, positional[index] ?? named.get(name) ?? UNKNOWN]),
        ),
      );
      this.#active.delete(node);
      const made = (items?: readonly Item[]): Item[] | undefined =>
        items?.map((item) => ({ ...item, value: { ...item.value, madeBy } }));
      return { ...result, madeBy, choices: made(result.choices) };
    };
    return { reads: [], call };
  }

  #call(node: Node, scope: Scope): Value {
    const { func = {} } = node;
    const place = placeOf(scope, node);
    const positional = nodesOf(node.args).map((argument) => this.#value(argument, scope));
    const named = new Map((node.keywords ?? []).map(({ arg, value }) => [nameOf(arg), this.#value(value, scope)]));
    const [first = UNKNOWN, second] = positional;
    const name = (func.attr ?? func).names?.at(-1);
    if (name === "option") return literalOf(first) === "params" ? { reads: [], path: [] } : UNKNOWN;
    if (name === "str") return first;
    // The usual helper: get(value, "a.b.c", default).
    const dotted = /^_?get$/.test(name ?? "") && first.path && literalOf(second);
    if (dotted) return this.#member(first, dotted.split("."), place);
    // A method is no member of its value.
    const owner = func.attr
      ? this.#value(func.value, scope)
      : func.names && func.names.length > 1
        ? this.#value({ ...func, names: func.names.slice(0, -1) }, scope)
        : undefined;
    const callee = owner ? (owner.member?.(name ?? "") ?? owner.fields?.get(name ?? "")) : this.#value(func, scope);
    if (callee?.call) return callee.call(positional, named, place);
    const result = derived([owner ?? UNKNOWN, ...positional, ...named.values()]);
    const pieces = name === "format" ? literalOf(owner)?.split(/\{([^{}]*)\}/) : undefined;
    if (!pieces)
      return name === "sum" ? listOf(itemsOf(first).flatMap(({ value, guards }) => itemsOf(value, guards))) : result;
    const texts = pieces.map((piece, index) =>
      index % 2 === 0 ? [piece] : piece === "" ? textOf(positional[index >> 1] ?? UNKNOWN) : ANY,
    );
    return { ...result, text: joinTexts(texts) };
  }
}
