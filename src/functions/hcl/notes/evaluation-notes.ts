import { Ready } from "../../../protocol/messages.ts";
import type { Definition, Local, Notes, RequirementRead, Withheld } from "../../../trace/notes.ts";
import type { Evaluation, Traced } from "../evaluation.ts";
import type { Block, Body } from "../language/messages.ts";
import { spanOf } from "../language/range.ts";
import { readsOf } from "./reads.ts";
import type { SourceMap } from "./source-map.ts";
import { withheldNotes } from "./withheld.ts";

/** What is known of a call, whether it came to its end or not. */
export function evaluationNotes(evaluation: Evaluation, top: Body | undefined, map: SourceMap): Notes {
  const { variables, loops } = evaluation;
  const traced = ({ attribute, reads }: Traced) => ({
    range: map.locate(attribute.range),
    reads: readsOf(reads, variables),
  });
  const withheld = withheldNotes(evaluation, map);
  return {
    saw: { language: "hcl", root: "req", value: variables.req },
    resources: [...evaluation.resources].map(([name, { block }]) => {
      const loop = loops.get(block);
      return {
        name,
        range: map.locate(block.range),
        ...(loop && { loops: [{ text: map.text(loop.attribute.valueRange), ...traced(loop) }] }),
      };
    }),
    status: evaluation.statuses.flatMap(({ range }) => map.locate(range) ?? []),
    requirements: [...evaluation.requirements].map(([name, { block, fields }]) => ({
      name,
      range: map.locate(block.range),
      fields: fields.map((field) => ({ path: [field.attribute.name], ...traced(field) })),
    })),
    reads: readNotes(evaluation, top, map),
    withheld,
    locals: localNotes(evaluation, map),
    readiness: readinessNotes(evaluation, withheld),
  };
}

function readNotes(evaluation: Evaluation, top: Body | undefined, map: SourceMap): RequirementRead[] {
  const declared = new Set(top?.blocks.flatMap(requirementsIn).map(({ label }) => label));
  const whyNot = new Map<string, string>();
  for (const { block, cause } of evaluation.omissions) {
    const state = cause === "guard" ? "is false" : "cannot be evaluated yet";
    for (const { label } of requirementsIn(block)) {
      whyNot.set(label, `${block.type === "group" ? "its group's" : "its"} condition ${state}`);
    }
  }
  const reads = new Map<string, RequirementRead>();
  for (const { path, range } of [...evaluation.reads.values()].flat()) {
    const [table, name] = path;
    if (table !== "extra_resources" || typeof name !== "string" || reads.has(name)) continue;
    const why = evaluation.requirements.has(name) ? undefined : whyNot.get(name);
    reads.set(name, {
      name,
      range: map.locate(range),
      field: "extraResources",
      ...(why && { why, optional: true }),
      ...(declared.has(name) && { declared: true }),
    });
  }
  return [...reads.values()];
}

function requirementsIn(block: Block): Block[] {
  return block.type === "requirement" ? [block] : block.blocks.flatMap(requirementsIn);
}

function localNotes(evaluation: Evaluation, map: SourceMap): Local[] {
  return [...evaluation.locals].flatMap(([{ name, range: declaration }, { within, value }]) => {
    const { file, line, column } = spanOf(declaration);
    const range = map.locate(`${file}:${line},${column}-${column + [...name].length}`);
    const scope = map.locate(within);
    return range ? [{ name, range, ...(scope && { scope }), ...(value !== undefined && { value }) }] : [];
  });
}

function readinessNotes(evaluation: Evaluation, withheld: readonly Withheld[]): Notes["readiness"] {
  const waiting = new Map(withheld.filter(({ block }) => block === "resource-ready").map((each) => [each.name, each]));
  return [...evaluation.resources].flatMap(([name, { ready }]) => {
    if (ready !== undefined) {
      return [{ name, ready: ready === Ready.TRUE, why: `its ready block gives READY_${Ready[ready]}` }];
    }
    const awaited = waiting.get(name)?.waitsFor.map(({ text }) => text);
    return awaited ? [{ name, ready: false, why: `its ready block waits for ${awaited.join(", ")}` }] : [];
  });
}

/** Every call of `timestamp`, the one function that is not pure. */
export function clockReads(body: Body, map: SourceMap): Definition[] {
  return [
    ...body.attributes
      .flatMap(({ calls = [] }) => calls)
      .filter(({ name }) => name === "timestamp")
      .map(({ name, range }) => ({ name, range: map.locate(range) })),
    ...body.blocks.flatMap((block) => clockReads(block, map)),
  ];
}
