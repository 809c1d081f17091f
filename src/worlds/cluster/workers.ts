import type { Client } from "../../crossplane/client.ts";
import type { ResponseCache, Runner, StepFunction } from "../../crossplane/controller.ts";
import { Failure } from "../../crossplane/failure.ts";
import { isComplete, type OperationRunner, reconcileOperation } from "../../crossplane/operations/operation.ts";
import { functionName } from "../../crossplane/pipeline.ts";
import { type Ending, type Reconciled, reconcile } from "../../crossplane/reconcile.ts";
import type { Controller } from "../../crossplane/reconciliation.ts";
import { selectorOf } from "../../crossplane/reference.ts";
import { selectRevision } from "../../crossplane/selection.ts";
import { isPaused } from "../../crossplane/subject.ts";
import { annotationOf } from "../../crossplane/xr.ts";
import { claimOfXr } from "../../kube/claim.ts";
import { parseDuration } from "../../kube/duration.ts";
import { quote } from "../../kube/go-string.ts";
import { displayName, type Identity, identityOf, qualifiedName } from "../../kube/identity.ts";
import { type JsonObject, listAt } from "../../kube/json.ts";
import { bareObject, isTerminating } from "../../kube/metadata.ts";
import { isAnyOperation, OPERATION, pipelineName } from "../../kube/operation.ts";
import { selectorToJson } from "../../protocol/json.ts";
import type { ControllerState, Reconcile, Trigger } from "../../trace/trace.ts";
import { needsNoListing } from "../installed.ts";
import { schemaFetcher } from "../openapi.ts";
import { seededRandom } from "../random.ts";
import type { WorldHost } from "../world.ts";
import { checkOperationCapability } from "./capabilities.ts";
import type { Claims } from "./claims.ts";
import { type Cluster, jittered } from "./cluster.ts";
import { composedOf } from "./composed.ts";
import type { Controllers } from "./controllers.ts";
import { Coroutine } from "./coroutine.ts";
import type { Journal } from "./journal.ts";
import { creatorOf } from "./operations.ts";
import type { Requeue } from "./queue.ts";
import { ReconcileClient } from "./reconcile-client.ts";
import { responseCache } from "./response-cache.ts";
import type { XrController } from "./xr-controller.ts";

const MIN_POLL_INTERVAL = 1;
const LONGEST_OPERATION_BACKOFF = 60;
const GONE: Reconciled = { ending: { type: "stopped" }, record: { steps: [], composed: {}, deleted: [], events: [] } };

/** Reconciles the XRs and Operations that the queue hands out, and decides when each is next due. */
export class Workers {
  /** Between reconciles, these are the ones blocked in a read. */
  readonly sessions = new Set<ReconcileClient>();
  private readonly cluster: Cluster;
  private readonly controllers: Controllers;
  private readonly claims: Claims;
  private readonly host: WorldHost;
  private readonly journal: Journal;
  private readonly cache: ResponseCache | undefined;
  private readonly schemas: Client["openApiSchema"];
  private readonly random = seededRandom(1);
  private readonly jitter = seededRandom(2);

  constructor(cluster: Cluster, controllers: Controllers, claims: Claims, host: WorldHost, journal: Journal) {
    this.cluster = cluster;
    this.controllers = controllers;
    this.claims = claims;
    this.host = host;
    this.journal = journal;
    this.cache = cluster.scenario.settings.controller.responseCache ? responseCache(cluster.clock) : undefined;
    this.schemas = schemaFetcher(cluster.scenario.schemas);
  }

  /** Resolves when the reconcile has ended or is blocked. */
  start(queued: Identity, triggers: readonly Trigger[]): Promise<void> {
    const coroutine = new Coroutine();
    if (isAnyOperation(queued)) return coroutine.start(() => this.operate(queued, triggers, coroutine));
    return coroutine.start(async () => {
      const { server, clock, queue } = this.cluster;
      const owner = this.controllers.of(queued);
      const identity = { ...queued, ...owner?.kind };
      const name = qualifiedName(identity);
      const xr = server.store.get(identity);
      if (xr === undefined) owner?.forget(name);
      if (owner === undefined || (xr === undefined && this.journal.latestOf(identity)?.composite === null))
        return queue.done(identity, undefined);

      const at = clock.now;
      const claim = claimOfXr(xr ?? this.journal.latestOf(identity)?.composite ?? undefined);
      const finish = this.journal.begin(identity, at);
      const client = new ReconcileClient(this.cluster, identity, this.schemas, { coroutine });
      this.sessions.add(client);
      const { ending, record } = xr ? await reconcile(this.controllerFor(owner, name, client, claim), xr) : GONE;
      this.sessions.delete(client);

      const after = server.store.get(identity);
      if (after === undefined || (isTerminating(after) && !isPaused(after))) owner.forget(name);
      if (after === undefined) queue.reset(identity);
      queue.done(identity, after && this.requeue(ending, after));
      const claimState = await this.claims.stateOf(claim);
      const composed = after ? Object.fromEntries(composedOf(server, after)) : {};
      await finish({
        at,
        end: clock.now,
        xr: name,
        xrKind: owner.kind,
        triggers,
        ...record,
        composite: after ?? null,
        composed,
        ...this.checksOf(composed, client),
        ...(claimState && { claim: claimState }),
        ...(client.denied.length > 0 && { denied: client.denied }),
        controller: this.stateOf(owner, identity, client),
      });
    });
  }

  /** An Operation reads past the cache, except for what its functions ask for. */
  private async operate(identity: Identity, triggers: readonly Trigger[], coroutine: Coroutine): Promise<void> {
    const { server, clock, queue } = this.cluster;
    const object = server.store.get(identity);
    if (object === undefined || isComplete(object)) return queue.done(identity, undefined);
    const at = clock.now;
    const finish = this.journal.begin(identity, at);
    const live = new ReconcileClient(this.cluster, identity, this.schemas);
    const cached = new ReconcileClient(this.cluster, identity, this.schemas, { coroutine });
    const runner: OperationRunner = {
      ...this.runnerFor(live),
      requirementsClient: cached,
      checkCapabilities: (functions) => checkOperationCapability(server.store, functions),
    };
    const creator = creatorOf(object);
    this.sessions.add(cached);
    const { requeue, record } = await reconcileOperation(
      runner,
      object,
      pipelineName(creator ? bareObject(creator) : object),
    );
    this.sessions.delete(cached);

    queue.done(identity, requeue === undefined ? undefined : { reason: "backoff", longest: LONGEST_OPERATION_BACKOFF });
    const denied = [...live.denied, ...cached.denied];
    const timer = queue.timerOf(identity);
    await finish({
      at,
      end: clock.now,
      xr: identity.name,
      xrKind: OPERATION,
      operation: creator ? { createdBy: displayName(creator) } : {},
      triggers,
      ...this.checksOf(record.composed, live),
      ...record,
      composite: server.store.get(identity) ?? null,
      ...(denied.length > 0 && { denied }),
      controller: { wrote: live.wrote, watches: [], ...(timer && { timer }) },
    });
  }

  private runnerFor(client: ReconcileClient): Runner {
    const { profile, clock, scenario } = this.cluster;
    return {
      profile,
      client,
      context: scenario.settings.context,
      now: () => clock.now,
      random: this.random,
      functionFor: (composition, step) => this.functionFor(composition, step),
      cache: this.cache,
      onPipeline: this.journal.begun === 1 ? this.host.onFirstPipeline : undefined,
    };
  }

  private checksOf(
    composed: Reconcile["composed"],
    { refusals }: ReconcileClient,
  ): Pick<Reconcile, "refusals" | "unchecked"> {
    const { catalog } = this.cluster.server;
    const unchecked = Object.keys(composed).filter((name) => !catalog.find(identityOf(composed[name]))?.checkedBy);
    return { ...(refusals.length > 0 && { refusals }), ...(unchecked.length > 0 && { unchecked }) };
  }

  private controllerFor(
    owner: XrController,
    xr: string,
    client: ReconcileClient,
    claim: Identity | undefined,
  ): Controller {
    const { scenario } = this.cluster;
    const { legacy, xrd } = owner.composite;
    const watching: Pick<Controller, "track" | "requiredBefore"> = {
      track: (composed, required) => this.controllers.inform(owner.track(xr, composed, required)),
      requiredBefore: (step) => owner.tracker.requirements(xr, step),
    };
    return {
      ...this.runnerFor(client),
      legacy,
      select: (reconciliation) => selectRevision(reconciliation, xrd, (names) => this.pick(xr, names)),
      tellClaim: (events) => this.claims.tell(claim, events),
      usesFinalizer: true,
      breakerOpenedBy: owner.openedBy(xr),
      connectionSecretKeys: listAt(xrd, "spec", "connectionSecretKeys").map(String),
      ...(scenario.settings.controller.realtime && watching),
    };
  }

  private pick(xr: string, names: readonly string[]): string | undefined {
    if (names.length < 2) return names[0];
    const { scenario, server } = this.cluster;
    const first =
      scenario.compositions.map(({ object }) => identityOf(object).name).find((name) => names.includes(name)) ??
      names[0];
    server.catalog.assumptions.add(
      `Crossplane would pick one of ${names.join(", ")} at random for ${xr}; here it is ${first}.`,
    );
    return first;
  }

  private functionFor(composition: string, step: JsonObject): StepFunction {
    const name = functionName(step);
    const listed = this.cluster.server.store.get({
      apiVersion: "pkg.crossplane.io/v1",
      kind: "Function",
      namespace: "",
      name,
    });
    if (listed || needsNoListing(this.cluster.scenario, name)) {
      return { ...this.host.functionFor(composition, step), errorContext: `cannot run Function ${quote(name)}` };
    }
    const cause = "cannot find an active FunctionRevision (a FunctionRevision with spec.desiredState: Active)";
    throw new Failure(`cannot get gRPC client connection for Function ${quote(name)}: ${cause}`);
  }

  private requeue(ending: Ending, xr: JsonObject): Requeue | undefined {
    const { realtime, pollInterval } = this.cluster.scenario.settings.controller;
    if (ending.type === "stopped") return undefined;
    if (ending.type === "failed" || (!realtime && !ending.allReady)) return { reason: "backoff" };
    if (realtime && ending.ttl > 0) return { reason: "ttl", delay: jittered(ending.ttl, this.jitter) };

    const asked = parseDuration(
      this.cluster.profile.reconcileAnnotations ? annotationOf(xr, "crossplane.io/poll-interval") : "",
    );
    const own = asked.error === undefined && asked.seconds > 0 ? Math.max(asked.seconds, MIN_POLL_INTERVAL) : undefined;
    const interval = own ?? (realtime ? 0 : pollInterval);
    return interval > 0 ? { reason: "poll", delay: jittered(interval, this.jitter) } : undefined;
  }

  private stateOf(owner: XrController, identity: Identity, { wrote }: ReconcileClient): ControllerState {
    const xr = qualifiedName(identity);
    const composed = this.cluster.profile.tracksDependencies ? owner.tracker.composed(xr) : undefined;
    const required = owner.tracker
      .requirements(xr)
      .map((each) => ({ step: each.step, key: each.key, selector: selectorToJson(selectorOf(each)) }));
    const timer = this.cluster.queue.timerOf(identity);
    return {
      wrote,
      ...(composed && { tracked: { composed, required } }),
      watches: owner.watches,
      ...(timer && { timer }),
      ...(owner.openedBy(xr) !== undefined && { breakerOpen: true }),
    };
  }
}
