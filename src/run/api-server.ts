import { InputError } from "../kube/source.ts";
import { API_SERVER_BINARIES, type ApiServerBinary } from "../languages/evaluator.ts";
import type { Reconcile, Step, Surroundings } from "../trace/trace.ts";
import type { WorldHost } from "../worlds/world.ts";
import type { Host } from "./host.ts";

/** A reconcile ended whose writes were not all checked. */
class Provisional extends Error {}

export interface Listener {
  /** The run starts again from its first reconcile. */
  onRestart?(): void;
  onFirstPipeline?(steps: readonly Step[]): void;
  onReconcile(reconcile: Reconcile): void;
  /** These reconciles can be shown while a binary loads. Then the run starts again, from its first reconcile. */
  onChecking(provisional: readonly Reconcile[]): void;
}

/**
 * Plays a world with the binaries that it turns out to need. A write cannot wait for one, so it is made unchecked, and
 * its reconcile runs to the end to have passes to show. That happens at most once for each binary.
 */
export async function withApiServer(
  host: Host,
  listener: Listener,
  playWorld: (parts: Omit<WorldHost, "functionFor">) => Promise<Surroundings>,
): Promise<Surroundings> {
  for (;;) {
    const missing = new Set<ApiServerBinary>();
    const reconciles: Reconcile[] = [];
    try {
      const surroundings = await playWorld({
        apiServerBinary(binary) {
          const evaluator = host.languages.loaded(binary);
          if (evaluator === undefined) missing.add(binary);
          return evaluator;
        },
        onFirstPipeline(steps) {
          if (missing.size > 0) return;
          listener.onFirstPipeline?.(steps);
          return host.giveWay?.();
        },
        onReconcile(reconcile) {
          reconciles.push(reconcile);
          if (missing.size > 0) throw new Provisional();
          listener.onReconcile(reconcile);
          return host.giveWay?.();
        },
      });
      if (missing.size === 0) return surroundings;
    } catch (error) {
      if (missing.size === 0 || !(error instanceof Provisional || error instanceof InputError)) throw error;
    }
    listener.onChecking(reconciles);
    await Promise.all([...missing].map((binary) => host.languages.load(binary)));
  }
}

/** A function on the other end of a socket may count its calls, so a run that has one must not start again. */
export async function loadForRemoteFunctions({ remote, languages }: Host): Promise<void> {
  if (remote?.size) await Promise.all(API_SERVER_BINARIES.map((binary) => languages.load(binary)));
}
