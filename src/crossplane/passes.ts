import { EPOCH } from "../kube/conditions.ts";
import { displayName, identityOf } from "../kube/identity.ts";
import { setOwn } from "../kube/json.ts";
import { sortedEntries } from "../kube/order.ts";
import type { Answer } from "../protocol/function.ts";
import { requestToJson, responseToJson } from "../protocol/json.ts";
import type {
  Requirements,
  ResourceSelector,
  Resources,
  RunFunctionRequest,
  RunFunctionResponse,
} from "../protocol/messages.ts";
import type { Notes } from "../trace/notes.ts";
import type { Fetch, Pass, Verdict } from "../trace/trace.ts";
import type { Answered, Runner, StepFunction } from "./controller.ts";
import { type Delivery, fetchResources, fetchSchema } from "./delivery.ts";
import { attempt, Failure } from "./failure.ts";
import type { FirstRequest } from "./first-request.ts";
import { isFatal, runRequirementsLoop } from "./requirements-loop.ts";

const UNSTABLE = "requirements didn't stabilize after the maximum number of iterations (5)";

const names = new WeakMap<Resources, readonly string[]>();

function namesOf(found: Resources): readonly string[] {
  const list = names.get(found) ?? found.items.map(({ resource }) => displayName(identityOf(resource)));
  names.set(found, list);
  return list;
}

/** Runs one step's requirements loop and response cache, and writes down each pass. */
export class Passes {
  readonly recorded: Pass[] = [];
  private answered: Answered | undefined;
  /** The keys that the last fetch put over those of the first request. */
  private asked: ReadonlySet<string> = new Set();
  private readonly runner: Runner;
  private readonly name: string;
  private readonly callee: StepFunction;
  private readonly first: FirstRequest;
  private readonly tag: string;

  constructor(runner: Runner, name: string, callee: StepFunction, first: FirstRequest) {
    this.runner = runner;
    this.name = name;
    this.callee = callee;
    this.first = first;
    this.tag = first.request.meta?.tag ?? "";
  }

  async run(): Promise<RunFunctionResponse> {
    const { profile } = this.runner;
    const cache = profile.responseCache === "around the loop" ? this.runner.cache : undefined;
    const hit = cache?.get(this.name, this.tag);
    if (hit) {
      this.record(this.first.request, hit, true);
      this.amend({ verdict: "cached", discarded: isFatal(hit.response) });
      return hit.response;
    }
    const [response, verdict] = await runRequirementsLoop(this.first.request, {
      call: (request) => this.call(request),
      fetch: (requirements) => this.fetch(requirements),
      exitsAfterFirstCall: profile.exitsAfterFirstCall,
    });
    if (verdict === "too-many-passes") this.fail(verdict, new Failure(UNSTABLE));
    this.amend({ verdict, discarded: verdict === "fatal" });
    if (this.answered) cache?.put(this.name, this.tag, this.answered);
    return response;
  }

  private async call(request: RunFunctionRequest): Promise<RunFunctionResponse> {
    const { profile, now, random } = this.runner;
    // All passes share one tag, so a cache inside the loop answers the second pass with the first response.
    const cache = profile.responseCache === "inside the loop" ? this.runner.cache : undefined;
    const hit = cache?.get(this.name, this.tag);
    const answer: Answer<Notes> =
      hit ?? (await this.callee.run(request, { now: EPOCH + Math.round(now() * 1000), seed: random() }));
    this.record(request, answer, hit !== undefined);
    if (answer.response === undefined) {
      const failure = new Failure(answer.error);
      return this.fail("call-failed", this.callee.errorContext ? failure.within(this.callee.errorContext) : failure);
    }
    if (!hit) cache?.put(this.name, this.tag, answer);
    this.answered = answer;
    return answer.response;
  }

  private async fetch(requirements: Requirements | undefined): Promise<Delivery> {
    const fetched: Fetch[] = [];
    this.amend({ fetched });
    const served = this.runner.profile.servesRequiredResources ? requirements : undefined;
    const extraResources = await this.fetchAll("extraResources", requirements?.extraResources, fetched);
    const resources = await this.fetchAll("resources", served?.resources, fetched);
    const requiredSchemas = { ...this.first.request.requiredSchemas };
    for (const [key, selector] of sortedEntries(served?.schemas ?? {})) {
      const schema = await attempt(() => fetchSchema(this.runner, selector));
      if (schema instanceof Failure) {
        fetched.push({ field: "schemas", key, objects: [], error: schema.message });
        return this.fail("fetch-failed", schema.within(`fetching schema for ${key}`));
      }
      setOwn(requiredSchemas, key, schema);
      fetched.push({
        field: "schemas",
        key,
        objects: schema.openapiV3 ? [`${selector.kind} ${selector.apiVersion}`] : [],
      });
    }
    this.asked = new Set(Object.keys(resources));
    return {
      extraResources,
      requiredResources: { ...this.first.request.requiredResources, ...resources },
      requiredSchemas,
    };
  }

  private async fetchAll(
    field: Fetch["field"],
    selectors: Record<string, ResourceSelector> | undefined,
    fetched: Fetch[],
  ): Promise<Record<string, Resources>> {
    const delivered: Record<string, Resources> = {};
    for (const [key, selector] of sortedEntries(selectors ?? {})) {
      const found = await attempt(() => fetchResources(this.runner, selector));
      if (found instanceof Failure) {
        fetched.push({
          field,
          key,
          objects: [],
          error: found.message,
          ...(found.reason === "denied" && { denied: true }),
        });
        return this.fail("fetch-failed", found.within(`fetching resources for ${key}`));
      }
      setOwn(delivered, key, found);
      fetched.push({ field, key, objects: namesOf(found) });
    }
    return delivered;
  }

  private record(request: RunFunctionRequest, { response, error, notes }: Answer<Notes>, cached: boolean): void {
    const unasked = (key: string): boolean => !this.asked.has(key);
    this.recorded.push({
      request: requestToJson(request),
      ...(response ? { response: responseToJson(response) } : { error }),
      cached,
      discarded: true,
      seededEmpty: notes?.seededEmpty ?? [],
      prefetched: this.first.prefetched.filter(unasked),
      bootstrapped: this.first.bootstrap.map(({ key }) => key).filter(unasked),
      fetched: [],
      verdict: "requirements-changed",
      ...(notes && { notes }),
    });
  }

  private amend(change: Partial<Pass>): void {
    const last = this.recorded.pop();
    if (last) this.recorded.push({ ...last, ...change });
  }

  private fail(verdict: Verdict, failure: Failure): never {
    this.amend({ verdict });
    throw failure;
  }
}
