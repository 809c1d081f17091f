import { quote } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import { own, type Path } from "../../kube/json.ts";
import type { Locator } from "../../kube/source.ts";
import { Ready, type Resource, type RunFunctionRequest } from "../../protocol/messages.ts";
import type { Awaited, Definition, Withheld } from "../../trace/notes.ts";
import { type DesiredComposed, desiredResources } from "../sdk/desired.ts";
import type { Input } from "./input.ts";
import type { Matches } from "./patterns.ts";
import { isUsage, usageOf } from "./usages.ts";

export class BadEntry extends Error {
  readonly path: Path;

  constructor(message: string, path: Path) {
    super(message);
    this.path = path;
  }
}

interface Entry {
  readonly text: string;
  readonly path: Path;
}

/** The desired resources, as one rule after another holds some back and adds Usages. */
export class Sequencing {
  readonly desired: Map<string, DesiredComposed>;
  readonly usages = new Map<string, DesiredComposed & Definition>();
  readonly withheld: Withheld[] = [];
  readonly #observed: Readonly<Record<string, Resource>>;
  readonly #matches: ReadonlyMap<string, Matches>;
  readonly #locator: Locator;

  constructor(request: RunFunctionRequest, matches: ReadonlyMap<string, Matches>, locator: Locator) {
    this.desired = desiredResources(request);
    this.#observed = request.observed?.resources ?? {};
    this.#matches = matches;
    this.#locator = locator;
  }

  /** Ties each existing resource of an entry to those of the entry before it. */
  addUsages(entries: readonly Entry[], input: Input): void {
    for (const [index, entry] of entries.entries()) {
      const earlier = entries[index - 1];
      if (earlier === undefined) continue;
      const users = this.#matching(entry).filter(
        (name) => this.#exists(name) && !isUsage(this.#observed[name]?.resource, input),
      );
      const used = this.#matching(earlier).filter((name) => this.#exists(name) && this.desired.has(name));
      const range = this.#locator.locate(entry.path);
      for (const by of users) {
        for (const of of used) {
          const name = `${by}-${of}-usage`;
          const resource = usageOf(
            identityOf(this.#observed[of]?.resource),
            identityOf(this.#observed[by]?.resource),
            input,
          );
          this.usages.set(name, { name, range, resource, ready: Ready.TRUE });
        }
      }
    }
  }

  /** Holds back each entry that waits for an earlier one, and says why. */
  *delay(entries: readonly Entry[]): Generator<string> {
    for (const [index, entry] of entries.entries()) {
      if (this.#exists(entry.text)) continue;
      for (const earlier of entries.slice(0, index)) {
        const wanted = this.#matching(earlier).filter((name) => this.desired.has(name));
        const unready = wanted.filter((name) => this.desired.get(name)?.ready !== Ready.TRUE);
        const held = this.#matching(entry);
        if (wanted.length > 0 && unready.length === 0) continue;
        this.#hold(held, entry, earlier, unready);
        const ready = `is not fully ready (${wanted.length - unready.length} of ${wanted.length})`;
        const because = `${quote(earlier.text)} ${wanted.length === 0 ? "does not exist yet" : ready}`;
        yield `Delaying creation of resource(s) matching ${quote(entry.text)} because ${because}`;
        break;
      }
    }
  }

  #hold(names: readonly string[], entry: Entry, earlier: Entry, unready: readonly string[]): void {
    const range = this.#locator.locate(earlier.path);
    const waitsFor: Awaited[] = unready.map((name) => ({ text: name, range, resource: { name, path: [] } }));
    if (waitsFor.length === 0) waitsFor.push({ text: earlier.text, range });
    const place = this.#locator.locate(entry.path);
    for (const name of names) {
      if (this.#exists(name) || !this.desired.delete(name)) continue;
      this.withheld.push({ cause: "sequence", block: "resource", name, range: place, waitsFor });
    }
  }

  #exists(name: string): boolean {
    return own(this.#observed, name) !== undefined;
  }

  #matching({ text, path }: Entry): readonly string[] {
    const matches = this.#matches.get(text) ?? [];
    if ("error" in matches) throw new BadEntry(matches.error, path);
    return matches;
  }
}
