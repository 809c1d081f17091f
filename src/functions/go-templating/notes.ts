import { parseDuration } from "../../kube/duration.ts";
import { own, type Path } from "../../kube/json.ts";
import type { Locator, SourceRange } from "../../kube/source.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import type { Awaited, Notes, Withheld } from "../../trace/notes.ts";
import { contextReads } from "./context-reads.ts";
import type { Input } from "./input.ts";
import type { ComposedValue, Rendering } from "./rendering.ts";
import type { Template } from "./template.ts";

export type Ignored = NonNullable<Notes["ignored"]>[number];

/** One entry for each composed resource that the text reads, or one for the text alone. */
function awaitedOf(text: string, range: SourceRange | undefined, values: readonly ComposedValue[]): Awaited[] {
  return values.length === 0 ? [{ text, range }] : values.map((resource) => ({ text, range, resource }));
}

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
  }));
  const unseen = reads
    .filter(({ name, field }) => field === "extraResources" && !own(request.extraResources, name))
    .filter(({ name }) => own(request.requiredResources, name))
    .map(({ name, range }) => ({
      message: `"${name}" was delivered in .requiredResources only, because .extraResources holds just the lookups without a namespace when there are any. Read it with getExtraResources.`,
      range,
    }));
  const offline = rendering.calls
    .filter(({ depends }) => depends === "network")
    .map(({ name, span }) => ({
      message: `${name} does not reach a network here, and gives 192.0.2.1 for every host.`,
      range: template.locate(span),
    }));
  const impure = rendering.calls
    .filter(({ depends }) => depends !== "network")
    .map(({ name, span }) => ({ name, range: template.locate(span) }));
  const inContext = contextReads(template, request);
  return { reads: [...reads, ...inContext.reads], impure, ignored: [...unseen, ...offline, ...inContext.ignored] };
}

/** The resources that a guard kept out, less those that are desired all the same. */
export function withheldOf(rendering: Rendering, template: Template, isDesired: (name: string) => boolean): Withheld[] {
  return rendering.withheld
    .filter(({ name }) => !isDesired(name))
    .map(({ name, line, guard, guardSpan, awaits }) => ({
      cause: "guard",
      block: "resource",
      name,
      range: template.locate({ line }),
      waitsFor: awaitedOf(guard, template.locate(guardSpan), awaits),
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
