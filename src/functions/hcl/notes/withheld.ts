import type { Path } from "../../../kube/json.ts";
import type { Awaited, Withheld } from "../../../trace/notes.ts";
import type { Evaluation, Omission } from "../evaluation.ts";
import type { Block, Missing } from "../language/messages.ts";
import type { Variables } from "../variables.ts";
import type { SourceMap } from "./source-map.ts";

/** The composed resource that `self` is about. */
interface Self {
  readonly name: string | undefined;
  readonly isMember: boolean;
}

export function withheldNotes(evaluation: Evaluation, map: SourceMap): Withheld[] {
  const direct: Withheld[] = [];
  const inherited: Withheld[] = [];
  for (const omission of evaluation.omissions) {
    const { cause, type, name, block } = omission;
    const waitsFor = awaitedBy(omission, evaluation, map);
    direct.push({ cause, block: type, name, range: map.locate(block.range), waitsFor });
    if (type !== "group" && type !== "resources") continue;
    for (const [inner, innerName] of resourcesIn(block, evaluation.variables)) {
      inherited.push({
        cause,
        block: "resource",
        name: innerName,
        range: map.locate(inner.range),
        waitsFor,
        within: type,
      });
    }
  }
  // Two groups with opposite conditions may define the same name.
  return [...direct, ...inherited.filter(({ name }) => !evaluation.resources.has(name))];
}

/** The resources that go with a block. Of a collection, only the observed members have a name yet. */
function resourcesIn(block: Block, variables: Variables): [Block, string][] {
  if (block.type === "resource") return [[block, block.label]];
  if (block.type === "resources") return (variables.collections.get(block.label) ?? []).map((name) => [block, name]);
  return block.type === "group" ? block.blocks.flatMap((inner) => resourcesIn(inner, variables)) : [];
}

function awaitedBy(omission: Omission, evaluation: Evaluation, map: SourceMap): Awaited[] {
  const { missing = [], attribute, block, resource } = omission;
  const owner = evaluation.resources.get(resource ?? "")?.block ?? block;
  const self = { name: resource, isMember: block.type === "template" || owner.type === "template" };
  const awaited = new Map<string, Awaited>();
  for (const each of missing) {
    const one = { ...awaitedValue(each, self, evaluation.variables), range: map.locate(each.range) };
    if (!awaited.has(one.text)) awaited.set(one.text, one);
  }
  if (awaited.size > 0) return [...awaited.values()];
  return [{ text: map.text(attribute.valueRange), range: map.locate(attribute.valueRange) }];
}

function awaitedValue(missing: Missing, self: Self, variables: Variables): Awaited {
  const [root, ...rest] = missing.path ?? [];
  const start = typeof root === "number" ? variables.places.get(root) : root && [root];
  if (!start) return { text: missing.text, ...(missing.problem && { problem: missing.problem }) };
  const path = [...start, ...rest];
  const problem = root === "self" && neverFilled(String(rest[0]), self);
  if (problem) return { text: spell(path), problem };
  const resource = composedField(path, self.name, variables);
  return { text: spell(path), ...(resource && { resource }) };
}

/** Some fields of `self` stay null upstream, whatever is observed. */
function neverFilled(field: string, { isMember }: Self): string | undefined {
  if (field === "resources" || field === "connections") {
    return `self.${field} is always null. Use req.${field}[self.basename].`;
  }
  if (!isMember || (field !== "resource" && field !== "connection")) return undefined;
  return `self.${field} is always null in a collection. Use req.${field}[self.name].`;
}

function composedField(path: Path, self: string | undefined, variables: Variables): Awaited["resource"] {
  const [root, table, key, index] = path;
  const field = (name: string | number | undefined, from: number): Awaited["resource"] =>
    name === undefined ? undefined : { name: String(name), path: path.slice(from) };
  if (root === "self") return table === "resource" ? field(self, 2) : undefined;
  if (table === "resource") return field(key, 3);
  if (table !== "resources" || typeof index !== "number") return undefined;
  return field(variables.collections.get(String(key))?.[index], 4);
}

function spell([root, ...steps]: Path): string {
  const step = (key: string | number): string =>
    typeof key === "string" && /^[a-zA-Z_][\w-]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return `${root}${steps.map(step).join("")}`;
}
