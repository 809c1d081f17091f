import type { Path } from "../../../kube/json.ts";
import type { Awaited, Withheld } from "../../../trace/notes.ts";
import { heldBy } from "../../sdk/guards.ts";
import type { Evaluation, Omission } from "../evaluation.ts";
import type { Block, Missing } from "../language/messages.ts";
import type { Variables } from "../variables.ts";
import { fromVariable, readsOf } from "./reads.ts";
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
    const held =
      cause === "guard" ? guardOf(omission, evaluation, map) : { waitsFor: awaitedBy(omission, evaluation, map) };
    direct.push({ cause, block: type, name, range: map.locate(block.range), ...held });
    if (type !== "group" && type !== "resources") continue;
    for (const [inner, innerName] of resourcesIn(block, evaluation.variables)) {
      inherited.push({
        cause,
        block: "resource",
        name: innerName,
        range: map.locate(inner.range),
        ...held,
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

function guardOf(
  { attribute, conjuncts = [], resource }: Omission,
  { variables }: Evaluation,
  map: SourceMap,
): ReturnType<typeof heldBy> {
  const parts = conjuncts.map(({ holds, reads }) => ({ holds, reads: readsOf(reads, variables, resource) }));
  return heldBy([
    { text: map.text(attribute.valueRange), range: map.locate(attribute.valueRange), closed: true, parts },
  ]);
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
  const path = fromVariable(missing.path ?? [], variables);
  if (!path) return { text: missing.text, ...(missing.problem && { problem: missing.problem }) };
  const problem = path[0] === "self" && neverFilled(String(path[1]), self);
  if (problem) return { text: spell(path), problem };
  const reads = readsOf([path], variables, self.name);
  const [read] = reads;
  const resource = read?.from === "resource" && read.name !== undefined && { name: read.name, path: read.path };
  return { text: spell(path), ...(resource && { resource }), reads };
}

/** Some fields of `self` stay null upstream, whatever is observed. */
function neverFilled(field: string, { isMember }: Self): string | undefined {
  if (field === "resources" || field === "connections") {
    return `self.${field} is always null. Use req.${field}[self.basename].`;
  }
  if (!isMember || (field !== "resource" && field !== "connection")) return undefined;
  return `self.${field} is always null in a collection. Use req.${field}[self.name].`;
}

function spell([root, ...steps]: Path): string {
  const step = (key: string | number): string =>
    typeof key === "string" && /^[a-zA-Z_][\w-]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return `${root}${steps.map(step).join("")}`;
}
