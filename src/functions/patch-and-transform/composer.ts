import { quote } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, own, setOwn, valueAt } from "../../kube/json.ts";
import {
  Ready,
  type Resource,
  type RunFunctionRequest,
  type RunFunctionResponse,
  Severity,
} from "../../protocol/messages.ts";
import type { Definition, Notes, PatchNote, Withheld } from "../../trace/notes.ts";
import { ENVIRONMENT_KEY, setContextKey } from "../sdk/context.ts";
import {
  type DesiredComposed,
  desiredComposite,
  desiredResources,
  setDesiredComposite,
  setDesiredResources,
} from "../sdk/desired.ts";
import { incomingEnvironment, typedEnvironment } from "../sdk/environment.ts";
import { faultOf, within } from "../sdk/fault.ts";
import { addResult } from "../sdk/response.ts";
import { awaitedBy } from "./awaited.ts";
import { startingDraft } from "./base.ts";
import { connectionSecret, connectionValue, secretKeyOf } from "./connection.ts";
import { type PatchCall, runPatch } from "./patch.ts";
import type { Plan, PlannedResource } from "./plan.ts";
import { type Readiness, readinessOf } from "./readiness.ts";
import { ENVIRONMENT_ROUTES, RESOURCE_ROUTES, type Route, typeOf } from "./routes.ts";
import { Draft } from "./write.ts";

/** One call of the function. The response takes the new state only at the end, so a fatal fault leaves it as it came. */
export class Composer {
  private readonly plan: Plan;
  private readonly request: RunFunctionRequest;
  private readonly response: RunFunctionResponse;
  private readonly observedXr: JsonObject;
  private readonly desiredXr: Draft;
  private readonly environment: Draft;
  private readonly desired: Map<string, DesiredComposed>;
  private readonly connectionDetails: Record<string, Uint8Array>;
  private heldBack = false;

  private readonly patches: PatchNote[] = [];
  private readonly defined = new Map<string, Definition>();
  private readonly overwritten: Definition[] = [];
  private readonly withheld: Withheld[] = [];
  private readonly readiness = new Map<string, Readiness>();

  constructor(plan: Plan, request: RunFunctionRequest, response: RunFunctionResponse) {
    this.plan = plan;
    this.request = request;
    this.response = response;
    this.observedXr = request.observed?.composite?.resource ?? {};
    const { apiVersion, kind } = identityOf(this.observedXr);
    const composite = desiredComposite(request);
    this.desiredXr = new Draft({ ...composite.resource, apiVersion, kind });
    this.connectionDetails = { ...composite.connectionDetails };
    this.environment = new Draft(typedEnvironment(incomingEnvironment(request)));
    this.desired = desiredResources(request);
  }

  /** Throws a Fault for a fatal result. */
  compose(): void {
    this.patchEnvironment();
    for (const resource of this.plan.resources) this.composeResource(resource);
    this.composeSecret();
    setDesiredComposite(this.response, {
      resource: this.desiredXr.toJson(),
      connectionDetails: this.connectionDetails,
      ready: this.heldBack ? Ready.FALSE : Ready.UNSPECIFIED,
    });
    setDesiredResources(this.response, this.desired);
    setContextKey(this.response, ENVIRONMENT_KEY, this.environment.toJson());
  }

  notes(): Notes {
    return {
      patches: this.patches,
      resources: [...this.defined.values()],
      overwritten: this.overwritten,
      withheld: this.withheld.filter(({ name }) => !this.desired.has(name)),
      readiness: Array.from(this.readiness, ([name, verdict]) => ({ name, ...verdict })),
      ignored: this.plan.ignored,
    };
  }

  private patchEnvironment(): void {
    for (const [index, placed] of this.plan.environmentPatches.entries()) {
      const type = typeOf(placed.patch);
      const route = ENVIRONMENT_ROUTES.get(type);
      if (!route) continue;
      const { note, fault } = runPatch({ placed, index, ...this.ends(route) });
      this.patches.push(note);
      const optional = (placed.patch.policy?.fromFieldPath ?? "Optional") === "Optional";
      if (!fault || (fault.kind === "missing" && optional)) continue;
      throw fault.wrapped(`cannot apply the ${quote(type)} environment patch at index ${index}`, placed.path);
    }
  }

  private composeResource(resource: PlannedResource): void {
    const { name, template, range } = resource;
    const observed = own(this.request.observed?.resources, name);
    const object = observed && (observed.resource ?? {});
    const draft = startingDraft(resource, this.desired.get(name)?.resource, object);
    const verdict = observed ? this.inspect(resource, observed) : { ready: false, why: "it is not observed yet" };
    if (!this.patchResource(resource, object, draft)) return;
    this.desired.set(name, { resource: draft.toJson(), ready: verdict.ready ? Ready.TRUE : Ready.UNSPECIFIED });
    this.readiness.set(name, verdict);
    if (template.base !== undefined) this.define({ name, range });
  }

  private inspect({ name, template, path }: PlannedResource, observed: Resource): Readiness {
    for (const detail of template.connectionDetails ?? []) {
      const value = connectionValue(detail, observed);
      if (value) setOwn(this.connectionDetails, detail.name ?? "", value);
    }
    try {
      return readinessOf(observed.resource ?? {}, template.readinessChecks ?? []);
    } catch (error) {
      const fault = faultOf(error);
      if (fault.kind === "crash") throw fault.wrapped("", path);
      this.warn(`cannot check readiness of composed resource ${quote(name)}: ${fault.message}`);
      return { ready: false, why: `the function ${fault.message}` };
    }
  }

  /** False when a required patch holds the resource back, in which case its later patches do not run. */
  private patchResource(resource: PlannedResource, observed: JsonObject | undefined, draft: Draft): boolean {
    const { name, range } = resource;
    for (const [index, placed] of resource.patches.entries()) {
      const route = RESOURCE_ROUTES.get(typeOf(placed.patch));
      if (!route) continue;
      const { note, fault } = runPatch({ placed, index, resource: name, ...this.ends(route, observed, draft) });
      this.patches.push(note);
      if (!fault || (fault.kind === "missing" && !note.required)) continue;
      const which = `${quote(note.type)} patch at index ${index}`;
      const context = `cannot render composed resource ${quote(name)} ${which}`;
      if (fault.kind !== "missing") throw fault.wrapped(context, placed.path);
      const policy = "'policy.fromFieldPath: Required'";
      if (observed) {
        this.warn(`${context}: ignoring ${policy} because 'to' resource already exists: ${fault.message}`);
        continue;
      }
      const because = `because ${which} has ${policy}: ${fault.message}`;
      this.warn(`not adding new composed resource ${quote(name)} to desired state ${because}`);
      const waitsFor = awaitedBy(this.plan, placed, note);
      this.withheld.push({ cause: "patch", block: "resource", name, range, waitsFor });
      this.heldBack = true;
      return false;
    }
    return true;
  }

  private ends(route: Route, observed?: JsonObject, draft?: Draft): Omit<PatchCall, "placed" | "index"> {
    const sources = {
      "observed XR": this.observedXr,
      "observed resource": observed,
      environment: this.environment.object,
    };
    const target =
      route.to === "environment" ? this.environment : (route.to === "desired resource" && draft) || this.desiredXr;
    return { route, source: sources[route.from], target, regexps: this.plan.regexps };
  }

  private composeSecret(): void {
    const { plan, observedXr, connectionDetails } = this;
    if (valueAt(observedXr, "spec", "crossplane") === undefined || Object.keys(connectionDetails).length === 0) return;
    const resource = within("cannot compose connection secret", [], () =>
      connectionSecret(plan, observedXr, connectionDetails, this.patches),
    );
    const name = secretKeyOf(observedXr);
    // Every step rebuilds the Secret by design, so only the first counts as defining it.
    if (!own(this.request.desired?.resources, name)) {
      this.define({ name, range: plan.locator.locate(["writeConnectionSecretToRef"]) });
    }
    this.desired.set(name, { resource, ready: Ready.TRUE });
    this.readiness.set(name, { ready: true, why: "a connection Secret is always ready" });
  }

  private define(definition: Definition): void {
    if (this.defined.has(definition.name)) this.overwritten.push(definition);
    this.defined.set(definition.name, definition);
  }

  private warn(message: string): void {
    addResult(this.response, Severity.WARNING, message);
  }
}
