import type { JsonObject } from "../src/kube/json.ts";
import type { Reconcile } from "../src/trace/trace.ts";
import { composition, desiring, play } from "./scripted-world.ts";

const PROBE = { apiVersion: "example.org/v1", kind: "Probe" };
const probe = (apply: number): JsonObject => ({ ...PROBE, metadata: { name: "probe" }, spec: { apply } });

export interface Outcome {
  readonly refusal?: string;
  readonly stored?: JsonObject;
}

/** Composes each version of an object in turn, ten seconds apart, and says what became of each. */
export async function composeInTurn(versions: readonly JsonObject[], crd?: JsonObject): Promise<Outcome[]> {
  const timeline = versions.slice(1).map((_, i) => ({ at: `${10 * (i + 1)}s`, apply: probe(i + 1) }));
  const { reconciles } = await play(
    {
      xr: probe(0),
      composition: composition(PROBE),
      scenario: { until: `${10 * versions.length - 5}s`, timeline },
      ...(crd && { "required-resources": crd }),
    },
    (_, { spec }) => desiring({ subject: versions[Number(spec.apply)] ?? {} }),
  );
  const outcomeOf = (last: Reconcile | undefined): Outcome => ({
    refusal: last?.refusals?.[0]?.message ?? last?.error,
    stored: last?.composed.subject,
  });
  return versions.map((_, i) => outcomeOf(reconciles.findLast(({ at }) => at < 10 * (i + 1))));
}
