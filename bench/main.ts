import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { giveUp } from "../scripts/build/command.ts";
import { namedAddresses } from "../src/cli/grpc/addresses.ts";
import { type Baseline, nativeMilliseconds, realMilliseconds } from "./baselines.ts";
import { CASES, type Case } from "./cases.ts";
import { cliBenchmarks } from "./cli.ts";
import { clusterBenchmarks } from "./cluster.ts";
import { downloadBenchmarks } from "./download.ts";
import { droppingBenchmarks } from "./dropping.ts";
import { type Measurement, TABLE_HEAD, tableRow } from "./measurement.ts";
import { memoryBenchmarks } from "./memory.ts";
import { scaleBenchmarks } from "./scale.ts";
import { openSite } from "./site.ts";
import { keystrokeBenchmarks, longTaskBenchmarks } from "./typing.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    crossplane: { type: "string" },
    "crossplane-binary": { type: "string" },
    function: { type: "string", multiple: true },
  },
});
const { crossplane: cli, "crossplane-binary": binary } = flags;
if ((cli === undefined) !== (binary === undefined))
  giveUp("Give both --crossplane and --crossplane-binary, or neither.");
const real = cli && binary ? { cli, binary, functions: namedAddresses(flags.function ?? []) } : undefined;

let measured: ReadonlyMap<Case, Baseline> | undefined;
function baselines(): ReadonlyMap<Case, Baseline> {
  measured ??= new Map(
    CASES.map((each) => [each, { native: nativeMilliseconds(each), real: real && realMilliseconds(each, real) }]),
  );
  return measured;
}

const site = await openSite();
const SUITES: Record<string, () => AsyncIterable<Measurement> | Iterable<Measurement> | Promise<Measurement[]>> = {
  typing: () => keystrokeBenchmarks(site, baselines()),
  cli: () => cliBenchmarks(baselines()),
  download: () => downloadBenchmarks(site),
  tasks: () => longTaskBenchmarks(site),
  drop: () => droppingBenchmarks(site),
  scale: scaleBenchmarks,
  memory: () => memoryBenchmarks(site),
  cluster: clusterBenchmarks,
};

try {
  const unknown = positionals.find((name) => !Object.hasOwn(SUITES, name));
  if (unknown) giveUp(`There is no suite "${unknown}". The suites are ${Object.keys(SUITES).join(", ")}.`);
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}, Chromium ${site.browser.version()}\n\n${TABLE_HEAD}`,
  );
  for (const [name, suite] of Object.entries(SUITES)) {
    if (positionals.length > 0 && !positionals.includes(name)) continue;
    for await (const measurement of await suite()) console.log(tableRow(measurement));
  }
} finally {
  await site.close();
}
