import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { Json } from "../src/kube/json.ts";
import { type Dependencies, Tracker } from "../src/worlds/cluster/tracker.ts";
import { app, configMap, desiring, playScripted, REQUIRING, type Script, scenarioOf } from "../test/scripted-world.ts";
import { atMost, type Measurement } from "./measurement.ts";

const CONFIG_MAP = { apiVersion: "v1", kind: "ConfigMap" };

function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
}

/** The least processor time of several runs, in milliseconds, which other work on the machine disturbs least. */
async function fastest(action: () => unknown, runs = 7): Promise<number> {
  let best = Number.POSITIVE_INFINITY;
  for (let run = 0; run < runs; run++) {
    collectGarbage();
    const start = process.cpuUsage();
    await action();
    const { user, system } = process.cpuUsage(start);
    best = Math.min(best, (user + system) / 1000);
  }
  return best;
}

/** Eight composed resources, three required by name and one by labels, none shared with another XR. */
function dependenciesOf(xr: number): Dependencies {
  const named = (part: number) => ({ ...CONFIG_MAP, namespace: "shop", name: ["app", xr, "part", part].join("-") });
  const required = (part: number, labels?: Record<string, string>) => {
    const { apiVersion, kind, namespace, name } = named(part);
    return { step: "compose", key: "settings", apiVersion, kind, namespace, name: labels ? "" : name, labels };
  };
  return {
    composed: [0, 1, 2, 3, 4, 5, 6, 7].map(named),
    required: [required(8), required(9), required(10), required(11, { app: "store", instance: `app-${xr}` })],
  };
}

function trackerOf(xrs: number): Tracker {
  const tracker = new Tracker();
  for (let xr = 0; xr < xrs; xr++) tracker.track(`shop/app-${xr}`, dependenciesOf(xr));
  return tracker;
}

async function trackerBenchmarks(): Promise<Measurement[]> {
  const lookUp = (tracker: Tracker) => () => {
    for (let i = 0; i < 20_000; i++) {
      const object = { ...CONFIG_MAP, namespace: "shop", name: `app-${i % 100}-part-3` };
      if (tracker.dependants(object, { app: "store", instance: `app-${i % 100}` }).size !== 1)
        throw new Error("wrong dependants");
    }
  };
  collectGarbage();
  const before = process.memoryUsage().heapUsed;
  const tracker = trackerOf(100_000);
  collectGarbage();
  const megabytes = (process.memoryUsage().heapUsed - before) / 1e6;
  // Both are timed beside the large one, so that the collector has the same heap to mark.
  const few = await fastest(lookUp(trackerOf(100)));
  const many = await fastest(lookUp(tracker));
  return [
    {
      name: "Tracker, 100,000 XRs of 12 references",
      value: megabytes,
      unit: "MB",
      target: "under 250",
      met: megabytes < 250,
    },
    { name: "Finding an object's dependants among 100,000 XRs", value: many / 20, unit: "µs" },
    atMost("The same, against 100 XRs", many / few, "times", 2),
  ];
}

const SCRIPT: Script = (_, { xr }) => ({
  ...REQUIRING,
  ...desiring({ first: { ...CONFIG_MAP, data: { kind: xr.kind ?? "" } }, second: CONFIG_MAP }),
});

async function cost(documents: Record<string, Json>, runs?: number): Promise<{ time: number; reconciles: number }> {
  const scenario = scenarioOf({ "required-resources": configMap("settings"), ...documents });
  const { reconciles, cutShort } = await playScripted(scenario, SCRIPT);
  if (cutShort || reconciles.some(({ error }) => error))
    throw new Error("the benchmark's scenario did not run cleanly");
  return { time: await fastest(() => playScripted(scenario, SCRIPT), runs), reconciles: reconciles.length };
}

async function scaling(name: string, documents: (size: number) => Record<string, Json>): Promise<Measurement[]> {
  const large = await cost(documents(1000), 4);
  const small = await cost(documents(100));
  return [
    { name: `${name}: one of ${large.reconciles} reconciles`, value: large.time / large.reconciles, unit: "ms" },
    atMost(`${name}: 1,000 against 100`, large.time / small.time, "times", 12),
  ];
}

/** The simulation alone, with a function that costs next to nothing. */
export async function clusterBenchmarks(): Promise<Measurement[]> {
  const times = <T>(count: number, make: (index: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));
  const edits = (count: number) =>
    times(count, (i) => ({ at: `${5 * (i + 1)}s`, apply: configMap("settings", { edit: String(i) }) }));
  const oneXr = await scaling("Reconciles of one XR", (count) => ({ scenario: { timeline: edits(count - 3) } }));
  const manyXrs = await scaling("Fresh XRs", (count) => ({ xr: times(count, (i) => app(`app-${i}`)) }));
  const crowded = await cost({
    "required-resources": times(5000, (i) => configMap(`other-${i}`, {}, { labels: { app: "other" } })),
  });
  return [
    ...oneXr,
    ...manyXrs,
    { name: "A fresh XR among 5,000 objects of a kind that it watches", value: crowded.time, unit: "ms" },
    ...(await trackerBenchmarks()),
  ];
}
