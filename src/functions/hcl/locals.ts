import { quote } from "../../kube/go-string.ts";
import { checkGrammar, type Fault, fail, fault } from "./failure.ts";
import { blocksOf } from "./language/grammar.ts";
import type { Attribute, Body } from "./language/messages.ts";

interface LocalsPlan {
  /** Each local after those that it uses. One that is in a cycle is left out. */
  readonly order: readonly Attribute[];
  readonly cycles: readonly Fault[];
}

/** Pools a body's `locals` blocks. `isDefined` answers for the variables around it. */
export function planLocals(body: Body, isDefined: (name: string) => boolean): LocalsPlan {
  const blocks = blocksOf(body, "locals");
  blocks.forEach(checkGrammar);
  const locals = new Map<string, Attribute>();
  for (const local of blocks.flatMap((block) => block.attributes)) {
    if (locals.has(local.name)) fail(`local ${quote(local.name)}: duplicate local declaration`, local.range);
    if (isDefined(local.name)) fail("attempt to shadow variable", local.range, local.name);
    locals.set(local.name, local);
  }
  for (const { path, range } of [...locals.values()].flatMap((local) => local.references ?? [])) {
    if (!locals.has(path[0]) && !isDefined(path[0])) fail("reference to non-existent variable", range, path[0]);
  }
  return sortLocals(locals);
}

/** Depth first from each local in source order, with a stack of its own because a chain can be long. */
function sortLocals(locals: ReadonlyMap<string, Attribute>): LocalsPlan {
  const order: Attribute[] = [];
  const cycles: Fault[] = [];
  const states = new Map<Attribute, "open" | "done">();
  const stack: { readonly local: Attribute; readonly cyclesBefore: number; next: number }[] = [];

  const visit = (local: Attribute): void => {
    if (states.get(local) === "open") {
      const loop = stack.slice(stack.findIndex((frame) => frame.local === local)).map((frame) => frame.local.name);
      cycles.push(fault(`cycle found: ${[...loop, local.name].join(" → ")}`, local.valueRange));
    } else if (!states.has(local)) {
      states.set(local, "open");
      stack.push({ local, cyclesBefore: cycles.length, next: 0 });
    }
  };

  for (const start of locals.values()) {
    visit(start);
    for (let frame = stack.at(-1); frame; frame = stack.at(-1)) {
      const reference = frame.local.references?.[frame.next++];
      if (reference) {
        const used = locals.get(reference.path[0]);
        if (used) visit(used);
        continue;
      }
      stack.pop();
      states.set(frame.local, "done");
      if (cycles.length === frame.cyclesBefore) order.push(frame.local);
    }
  }
  return { order, cycles };
}
