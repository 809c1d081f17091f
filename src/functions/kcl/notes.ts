import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, objectAt, own } from "../../kube/json.ts";
import type { SourceRange } from "../../kube/source.ts";
import type { Awaited, Notes, Read, RequirementRead, SourceError, Withheld } from "../../trace/notes.ts";
import { resourceNameOf } from "./annotations.ts";
import { breaksAt, isOfSpec, readsAt, unmetNeeds } from "./causes.ts";
import type { Evaluation } from "./documents.ts";
import type { Document } from "./draft.ts";
import { diagnosticsOf } from "./errors.ts";
import { META_API_VERSION } from "./meta-kinds.ts";
import type { Outline, Site } from "./outline/outline.ts";
import { knownStart, SiteFinder, valueIn } from "./outline/resolve.ts";
import type { Place } from "./outline/tree.ts";
import type { Guard, ParamsPath } from "./outline/values.ts";

/** A step's code, as the user wrote it. */
export interface Code {
  readonly outline: Outline;
  locate(place: Place | undefined): SourceRange;
  textAt(place: Place): string;
}

type Paths = readonly { readonly path: ParamsPath }[];

const LOOKUP_FIELDS = new Map<unknown, RequirementRead["field"]>([
  ["extraResources", "extraResources"],
  ["requiredResources", "resources"],
]);

/** What the outline says of one call. */
export class CallNotes {
  readonly #code: Code;
  readonly #params: JsonObject;
  readonly #sites: SiteFinder;
  /** The composed resources that exist or are desired. */
  readonly #names: Set<string>;

  constructor(code: Code, params: JsonObject) {
    this.#code = code;
    this.#params = params;
    this.#sites = new SiteFinder(code.outline.sites, params);
    this.#names = new Set(["ocds", "dcds"].flatMap((field) => Object.keys(objectAt(params, field) ?? {})));
  }

  /** A document that could come from several lines is put at `items`. */
  document(object: JsonObject): Document {
    const { locate, outline } = this.#code;
    const name = resourceNameOf(object);
    if (name !== "") this.#names.add(name);
    const sites = this.#sites.find(object, name);
    const possible = sites.filter(({ guards }) => guards.every((guard) => this.#unmet(guard).length === 0));
    const candidates = possible.length > 0 ? possible : sites;
    const [first] = candidates;
    const site = candidates.every(({ file, at }) => file === first?.file && at[0] === first.at[0]) ? first : undefined;
    const fields = candidates.flatMap(({ requirements = [] }) => requirements);
    return {
      object,
      locate: (...path) =>
        locate(
          fields.findLast(({ keys }) => keys.every((key, index) => key === path[index])) ?? site ?? outline.output,
        ),
      loops: () => site?.guards.filter(({ loop }) => loop).flatMap((loop) => this.#awaited(loop, loop.reads)),
      fieldsOf: (requirement) =>
        fields
          .filter(({ keys }) => keys[0] === requirement && keys.length > 1)
          .map((field) => ({
            path: field.keys.slice(1).map(selectorField),
            range: locate(field),
            reads: this.#reads(field.reads),
          })),
    };
  }

  /** What holds whether or not the code got to its end. */
  general({ variables, printed }: Evaluation): Notes {
    const { outline, locate } = this.#code;
    const declared = new Set(outline.sites.flatMap(({ requirements = [] }) => requirements.map(({ keys }) => keys[0])));
    const reads = new Map<string, RequirementRead>();
    for (const read of outline.reads) {
      const [root, name] = knownStart(read.path, this.#params);
      const field = LOOKUP_FIELDS.get(root);
      if (!field || typeof name !== "string" || reads.has(`${field} ${name}`)) continue;
      reads.set(`${field} ${name}`, {
        name,
        field,
        range: locate(read),
        ...(declared.has(name) && { declared: true }),
      });
    }
    return {
      reads: [...reads.values()],
      locals: outline.variables.map((variable) => ({
        name: variable.name,
        range: locate(variable),
        value: (variable.path && valueIn(this.#params, variable.path)) ?? own(variables, variable.name),
      })),
      impure: outline.impure.map((call) => ({ name: call.name, range: locate(call) })),
      ...(printed !== "" && { printed }),
    };
  }

  errors({ error = "", uncompiled, crashed }: Evaluation): SourceError[] {
    const { outline, locate } = this.#code;
    return diagnosticsOf(error).map(({ message, place }) => {
      if (uncompiled || crashed) return { message, range: locate(place), ...(uncompiled && { unparsed: true }) };
      const isHere = ({ file, at }: Place): boolean =>
        file === place?.file && at[0] <= place.at[0] && place.at[0] <= at[2];
      const broken = outline.reads.filter((read) => isHere(read) && breaksAt(read.path, this.#params, message));
      const asserted = outline.assertions.filter(isHere).flatMap((assertion) => this.#unmet(assertion));
      const causes = this.#reads(broken.length > 0 ? broken : asserted);
      return {
        message,
        range: locate(broken[0] ?? place),
        causes,
        reads: broken.flatMap((read) => this.#awaited(read, [read])),
      };
    });
  }

  /** The resources that the code writes under a condition, and that are not in its output. */
  withheld(desired: ReadonlyMap<string, unknown>): Withheld[] {
    const xr = identityOf(objectAt(this.#params, "oxr"));
    const isResource = ({ apiVersion, kind, schema, name }: Site): boolean =>
      apiVersion !== META_API_VERSION && (kind ?? schema) !== xr.kind && (kind ?? (schema && name)) !== undefined;
    const found = new Map<string, Withheld>();
    for (const site of this.#code.outline.sites.filter((each) => each.guards.length > 0 && isResource(each))) {
      const [only = "", more] = this.#sites.patternOf(site);
      const name = more === undefined ? only : "";
      const key = name || `${site.file} ${site.at}`;
      if (this.#sites.used.has(site) || desired.has(name) || found.has(key)) continue;
      const failing = site.guards.filter((guard) => this.#unmet(guard).length > 0);
      const off = failing.find((guard) => this.#unmet(guard).some(isOfSpec));
      const guards = off ? [off] : failing.length > 0 ? failing : site.guards;
      const culprits = (guard: Guard): Paths =>
        off ? this.#unmet(off).filter(isOfSpec) : failing.length > 0 ? this.#unmet(guard) : guard.reads;
      found.set(key, {
        cause: "guard",
        block: "resource",
        name,
        range: this.#code.locate(site),
        waitsFor: guards.flatMap((guard) => this.#awaited(guard, culprits(guard))),
        ...(guards.every((guard) => culprits(guard).every(isOfSpec)) && { switchedOff: true }),
      });
    }
    return [...found.values()];
  }

  #unmet(guard: Guard): Paths {
    return unmetNeeds(guard, this.#params);
  }

  #reads(paths: Paths): Read[] {
    return paths.flatMap(({ path }) => readsAt(path, this.#params, this.#names));
  }

  /** One entry for each composed resource that the code at this place reads, or one for the code alone. */
  #awaited(place: Place, paths: Paths): Awaited[] {
    const reads = this.#reads(paths);
    const written = { text: this.#code.textAt(place), range: this.#code.locate(place), reads };
    const resources = reads.flatMap(({ from, name, path }) => (from === "resource" && name ? [{ name, path }] : []));
    return resources.length === 0 ? [written] : resources.map((resource) => ({ ...written, resource }));
  }
}

/** A selector's field as the protocol spells it. */
function selectorField(key: string, depth: number): string {
  return depth > 0 ? key : key === "name" ? "matchName" : key === "matchNamespace" ? "namespace" : key;
}
