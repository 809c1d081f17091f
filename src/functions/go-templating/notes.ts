import { parseDuration } from "../../kube/duration.ts";
import { own, type Path } from "../../kube/json.ts";
import { isOnLinesOf, type Locator, type SourceRange } from "../../kube/source.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import type { Ignored, Notes, RequirementDefinition, ResourceDefinition, Withheld } from "../../trace/notes.ts";
import { type Guard, heldBy } from "../sdk/guards.ts";
import { contextReads } from "./context-reads.ts";
import type { Input } from "./input.ts";
import { readOf } from "./reads.ts";
import type { Guarded, Rendering } from "./rendering.ts";
import type { Template } from "./template.ts";

/** What the template did while it ran, whether or not it got to the end. */
export function executionNotes(
  rendering: Rendering,
  template: Template,
  request: RunFunctionRequest,
): Required<Pick<Notes, "reads" | "impure" | "ignored">> {
  const aliased = Object.keys(request.extraResources).length === 0;
  const reads = rendering.reads.map(({ name, field, span }) => ({
    name,
    field: field === "extraResources" && aliased ? ("either" as const) : field,
    range: template.locate(span),
    ...(isDeclared(template, name) && { declared: true as const }),
  }));
  const unseen = reads
    .filter(({ name, field }) => field === "extraResources" && !own(request.extraResources, name))
    .filter(({ name }) => own(request.requiredResources, name))
    .map(({ name, range }) => ({
      message: `"${name}" was delivered in .requiredResources only, because .extraResources holds just the lookups without a namespace when there are any. Read it with getExtraResources.`,
      range,
      requirement: name,
    }));
  const offline = rendering.calls
    .filter(({ depends }) => depends === "network")
    .map(({ name, span }) => ({
      message: `${name} does not reach a network here, and gives 192.0.2.1 for every host.`,
      range: template.locate(span),
    }));
  const impure = rendering.calls
    .filter(({ depends }) => depends !== "network")
    .map(({ name, span, depends }) => ({
      name,
      range: template.locate(span),
      ...(depends === "mapOrder" && { mapOrder: true as const }),
    }));
  const inContext = contextReads(template, request);
  return { reads: [...reads, ...inContext.reads], impure, ignored: [...unseen, ...offline, ...inContext.ignored] };
}

/** A call that fails prints no documents, so only the text can tell that the key would have been asked for. */
function isDeclared({ text }: Template, key: string): boolean {
  return text.includes("ExtraResources") && [`${key}:`, `${key}":`].some((spelling) => text.includes(spelling));
}

function guardsOf({ guards }: Guarded, template: Template): Guard[] {
  return guards.map(({ text, span, closed, parts }) => ({
    text,
    range: template.locate(span),
    closed,
    parts: parts.map(({ holds, reads }) => ({ holds, reads: reads.map(readOf) })),
  }));
}

const PLAIN_NAME = /^\w[\w./:-]*$/;

/** A document's kind is nearly always written a few lines above its annotations. */
function kindAround(lines: readonly string[], line: number): string | undefined {
  const above = lines.slice(Math.max(0, line - 30), line);
  const own = above.slice(above.findLastIndex((text) => /^\s*---/.test(text)) + 1);
  return own.map((text) => /^\s*kind: *["']?(\w+)["']?\s*$/.exec(text)?.[1]).find(Boolean);
}

/** The resources that a guard kept out, less those that are desired all the same. */
export function withheldOf(rendering: Rendering, template: Template, isDesired: (name: string) => boolean): Withheld[] {
  const withheld = new Map<string, Withheld>();
  const lines = rendering.withheld ? template.text.split("\n") : [];
  for (const site of rendering.withheld ?? []) {
    const { name, line } = site;
    const held = heldBy(guardsOf(site, template));
    // Of two places that give one name, the one that can still come to pass says more.
    const earlier = withheld.get(name);
    if (isDesired(name) || (earlier && (!earlier.switchedOff || held.switchedOff))) continue;
    const computed = PLAIN_NAME.test(name) ? {} : { computed: { kind: kindAround(lines, line) } };
    withheld.set(name, {
      cause: "guard",
      block: "resource",
      name,
      ...computed,
      range: template.locate({ line }),
      ...held,
    });
  }
  return [...withheld.values()];
}

export function withLoops(
  resources: readonly ResourceDefinition[],
  { looped = [] }: Rendering,
  template: Template,
): ResourceDefinition[] {
  const sites = looped.map((site) => ({
    place: template.locate({ line: site.line }),
    loops: guardsOf(site, template).map(({ text, range, parts }) => ({
      text,
      range,
      reads: parts.flatMap(({ reads }) => reads),
    })),
  }));
  return resources.map((resource) => {
    const loops = sites.find(({ place }) => isOnLinesOf(place, resource.range))?.loops;
    return loops ? { ...resource, loops } : resource;
  });
}

/** Gives each field of a selector what the actions on its lines read. */
export function withFieldReads(
  requirements: readonly RequirementDefinition[],
  { selectorValues = [] }: Rendering,
  template: Template,
): RequirementDefinition[] {
  const actions = selectorValues.map(({ span, reads }) => ({ place: template.locate(span), reads: reads.map(readOf) }));
  const readsIn = (range: SourceRange | undefined) =>
    actions.filter(({ place }) => isOnLinesOf(place, range)).flatMap(({ reads }) => reads);
  return requirements.map((requirement) => ({
    ...requirement,
    fields: requirement.fields?.map((field) => ({ ...field, reads: readsIn(field.range) })),
  }));
}

export function ignoredInput({ delims, inline, ttl, source }: Input, locator: Locator): Ignored[] {
  const checks: readonly (readonly [boolean, Path, string])[] = [
    [
      (delims?.left === undefined) !== (delims?.right === undefined),
      ["delims"],
      "delims is ignored unless both left and right are set.",
    ],
    [
      source === "Inline" && Boolean(inline?.template && inline.templates?.length),
      ["inline", "templates"],
      "inline.templates is ignored, because inline.template is set too.",
    ],
    [
      Boolean(ttl && parseDuration(ttl).error),
      ["ttl"],
      `ttl "${ttl}" is ignored, because it is not a duration such as 90s or 5m.`,
    ],
  ];
  return checks.filter(([applies]) => applies).map(([, path, message]) => ({ message, range: locator.locate(path) }));
}
