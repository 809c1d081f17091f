import { recognise } from "../functions/recognition.ts";
import { type JsonObject, jsonEqual } from "../kube/json.ts";
import { EvaluatorCrash } from "../languages/evaluator.ts";
import type { Scenario } from "../scenario/scenario.ts";
import { stepsOf } from "../scenario/steps.ts";
import type { Reconcile, Surroundings, Trace, World } from "../trace/trace.ts";
import type { RunWorld, WorldHost } from "../worlds/world.ts";
import { type Listener, loadForRemoteFunctions, withApiServer } from "./api-server.ts";
import { declaredXrds } from "./declared-xrds.ts";
import type { Host } from "./host.ts";
import { selectorsIn, withLookedUp, writtenSelectors } from "./lookups.ts";
import { stepFunctions } from "./step-functions.ts";

const WORLDS: Record<World, () => Promise<RunWorld>> = {
  render: async () => (await import("../worlds/render/index.ts")).runRenderWorld,
  cluster: async () => (await import("../worlds/cluster/index.ts")).runClusterWorld,
};

export interface Played {
  /** With the XRDs that its modules declare, if the world used them. */
  readonly scenario: Scenario;
  /** Without findings. */
  readonly trace: Trace;
}

/** A lookup asked for objects that are elsewhere in the repository. */
class LookedUp extends Error {
  readonly scenario: Scenario;

  constructor(scenario: Scenario) {
    super("the run starts again with more objects");
    this.scenario = scenario;
  }
}

/**
 * Plays a scenario out in its world. Only a run can tell what is looked up, so it starts again whenever that brings in
 * more of the repository's objects.
 */
export async function play(loaded: Scenario, host: Host, listener?: Listener): Promise<Played> {
  if (loaded.elsewhere.length === 0) return playOnce(loaded, host, listener);
  let scenario = withLookedUp(loaded, writtenSelectors(loaded)) ?? loaded;
  for (;;) {
    try {
      const played = await playOnce(scenario, host, {
        onFirstPipeline(steps) {
          if (!withLookedUp(scenario, selectorsIn({ steps }))) listener?.onFirstPipeline?.(steps);
        },
        onReconcile(reconcile) {
          const more = withLookedUp(scenario, selectorsIn(reconcile));
          if (more) throw new LookedUp(more);
          listener?.onReconcile(reconcile);
        },
        onChecking: (provisional) => listener?.onChecking(provisional),
      });
      return { ...played, scenario: { ...played.scenario, elsewhere: [] } };
    } catch (error) {
      if (!(error instanceof LookedUp)) throw error;
      scenario = error.scenario;
      listener?.onRestart?.();
    }
  }
}

/** A cluster cannot hold an XR without its XRD, whereas `crossplane render` applies no defaults unless given one. */
async function withDeclaredXrds(scenario: Scenario, host: Host): Promise<Scenario> {
  return { ...scenario, xrds: [...scenario.xrds, ...(await declaredXrds(scenario, host))] };
}

/** A step that the new files do not have is of a revision that some XR still runs. */
function functionsAfter(old: Scenario, now: Scenario, host: Host): WorldHost["functionFor"] {
  const [steps, before, after] = [stepsOf(now), stepFunctions(old, host), stepFunctions(now, host)];
  const isSame = (a: JsonObject, b: JsonObject): boolean =>
    ["step", "functionRef", "input"].every((key) => jsonEqual(a[key], b[key]));
  return (composition, step) =>
    (steps.some((each) => each.composition === composition && isSame(each.step, step)) ? after : before)(
      composition,
      step,
    );
}

/** With `toRest` it plays until even timers change nothing, and then again after applying the `update`. */
export async function playOnce(
  loaded: Scenario,
  host: Host,
  listener?: Listener,
  toRest?: { readonly update?: Scenario },
): Promise<Played> {
  const { crossplane, world } = loaded.settings;
  let reconciles: Reconcile[] = [];
  let scenario = loaded;
  let surroundings: Surroundings;
  startLanguages(scenario, host);
  try {
    const runWorld = await WORLDS[world]();
    if (world === "cluster") scenario = await withDeclaredXrds(loaded, host);
    const next = toRest?.update && (await withDeclaredXrds(toRest.update, host));
    if (world === "cluster") await loadForRemoteFunctions(host);
    const collector: Listener = {
      onFirstPipeline: listener?.onFirstPipeline,
      onReconcile(reconcile) {
        reconciles.push(reconcile);
        listener?.onReconcile(reconcile);
      },
      onChecking(provisional) {
        reconciles = [];
        listener?.onChecking(provisional);
      },
    };
    surroundings = await withApiServer(host, collector, (parts) =>
      runWorld(scenario, {
        ...parts,
        functionFor: stepFunctions(scenario, host),
        toRest: toRest && { update: next && { scenario: next, functionFor: functionsAfter(scenario, next, host) } },
      }),
    );
  } catch (error) {
    if (!(error instanceof EvaluatorCrash)) throw error;
    surroundings = { cutShort: { limit: error.message } };
  }
  return { scenario, trace: { version: 1, crossplane, world, reconciles, findings: [], ...surroundings } };
}

/** Lets the binaries download and compile side by side. A failure shows when a step needs that binary. */
function startLanguages(scenario: Scenario, host: Host): void {
  for (const { step } of stepsOf(scenario)) {
    const binary = recognise(scenario, step)?.builtIn.language?.binary;
    if (binary) host.languages.load(binary).catch(() => {});
  }
}
