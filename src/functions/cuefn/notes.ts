import { identityOf } from "../../kube/identity.ts";
import type { SourceDocument, SourceRange } from "../../kube/source.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import { moduleFile } from "../../scenario/modules.ts";
import type { Notes, ResourceDefinition } from "../../trace/notes.ts";
import type { StepEnvironment } from "../definition.ts";
import type { Build } from "./modules.ts";
import { declarationsOf, type Outline, outlineOf } from "./outline.ts";
import { readOf } from "./reads.ts";
import type { Output, Readiness, Rendered } from "./render.ts";
import { sourceErrors } from "./source-errors.ts";
import { prefixOf } from "./sources.ts";
import { holds, withheldResources } from "./withheld.ts";

export interface Call {
  readonly request: RunFunctionRequest;
  readonly environment: StepEnvironment;
  readonly folder: string;
  readonly build: Build;
}

export function notesOf(call: Call, rendered: Rendered): Notes {
  const { output, error, seededEmpty, saw } = rendered;
  const outline = call.build.module && outlineOf(call.build.module);
  const seen: Notes = {
    seededEmpty,
    ...(saw !== undefined && { saw: { language: "cue", root: "input", value: saw } }),
    ...(outline && { reads: outline.reads }),
  };
  if (output) return { ...seen, ...(outline && outputNotes(call, rendered, outline, output)) };
  const refused = outline && error.requirement !== undefined && declarationsOf(outline.requirements, error.requirement);
  const fallback = (refused ? refused[0]?.range : undefined) ?? startOfModule(call);
  return {
    ...seen,
    errors: sourceErrors(error, { fallback, xr: writtenXr(call), built: outline !== undefined, seededEmpty }),
  };
}

const WHY: Record<Exclude<Readiness, "Unspecified">, string> = {
  Ready: 'the module sets ready: "Ready"',
  NotReady: 'the module sets ready: "NotReady"',
};

function outputNotes({ request, build }: Call, rendered: Rendered, outline: Outline, output: Output): Notes {
  const { resources, requirements } = output;
  const desired = request.desired?.resources ?? {};
  const existing = Object.keys(request.observed?.resources ?? {}).filter((name) => !Object.hasOwn(desired, name));
  return {
    resources: Object.keys(resources).map((name) => resourceDefinition(outline, name)),
    status: outline.status,
    requirements: Object.keys(requirements).map((name) => ({
      name,
      range: declarationsOf(outline.requirements, name)[0]?.range,
      fields: outline.fieldsOf(name),
    })),
    withheld: withheldResources(outline, Object.keys(resources), existing, (condition) =>
      holds(build, rendered, condition),
    ),
    readiness: Object.entries(resources).flatMap(([name, { ready }]) =>
      ready === "Unspecified" ? [] : [{ name, ready: ready === "Ready", why: WHY[ready] }],
    ),
  };
}

function resourceDefinition(outline: Outline, name: string): ResourceDefinition {
  const [{ range, guards } = { range: undefined, guards: [] }] = declarationsOf(outline.resources, name);
  const loops = guards
    .filter(({ keyword }) => keyword === "for")
    .map(({ text, range, parts }) => ({ text, range, reads: parts.flatMap(({ reads }) => reads.map(readOf)) }));
  return { name, ...(range && { range }), ...(loops.length > 0 && { loops }) };
}

export function startOfModule({ environment, folder }: Call): SourceRange {
  const prefix = prefixOf(folder);
  const isRoot = (name: string): boolean => name.startsWith(prefix) && /^[^/]+\.cue$/.test(name.slice(prefix.length));
  return { file: [...environment.scenario.files.keys()].find(isRoot) ?? moduleFile(folder), line: 1 };
}

function writtenXr({ environment, request }: Call): SourceDocument | undefined {
  const { kind, name, namespace } = identityOf(request.observed?.composite?.resource);
  return environment.scenario.xrs.find(({ object }) => {
    const written = identityOf(object);
    return written.name === name && written.kind === kind && [namespace, ""].includes(written.namespace);
  });
}
