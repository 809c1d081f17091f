import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { giveUp } from "../scripts/build/command.ts";
import { namedAddresses } from "../src/cli/grpc/addresses.ts";
import { own } from "../src/kube/json.ts";
import { CASES, type Case } from "./cases.ts";
import { checkBenchmarks, limitBenchmarks, renderBenchmarks } from "./cli.ts";
import { cloneBenchmarks } from "./clone.ts";
import { clusterBenchmarks } from "./cluster.ts";
import { downloadBenchmarks } from "./download.ts";
import { droppingBenchmarks } from "./dropping.ts";
import { type Measurement, TABLE_HEAD, tableRow } from "./measurement.ts";
import { memoryBenchmarks } from "./memory.ts";
import { scaleBenchmarks } from "./scale.ts";
import { openSite } from "./site.ts";
import { kclBenchmarks, keystrokeBenchmarks, longTaskBenchmarks } from "./typing.ts";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    crossplane: { type: "string" },
    "crossplane-binary": { type: "string" },
    function: { type: "string", multiple: true },
    release: { type: "string" },
    case: { type: "string", multiple: true },
  },
});
const { crossplane: cli, "crossplane-binary": binary } = flags;
if ((cli === undefined) !== (binary === undefined))
  giveUp("Give both --crossplane and --crossplane-binary, or neither.");
const real = cli && binary ? { cli, binary, functions: namedAddresses(flags.function ?? []) } : undefined;

const ALL_CASES = CASES.map(({ name }) => name);

function cases(usual = ALL_CASES): Case[] {
  return (flags.case ?? usual).map(
    (wanted) =>
      CASES.find(({ name }) => name === wanted) ??
      giveUp(`There is no case "${wanted}". The cases are ${ALL_CASES.join(", ")}.`),
  );
}

type Part = () => AsyncIterable<Measurement> | Iterable<Measurement> | Promise<Measurement[]>;

const USUAL: Record<string, Part> = {
  typing: () => keystrokeBenchmarks(site, cases(), real),
  kcl: () => kclBenchmarks(site),
  render: () => renderBenchmarks(cases(), real),
  check: () => checkBenchmarks(real),
  drop: () => droppingBenchmarks(site),
  scale: scaleBenchmarks,
  memory: () => memoryBenchmarks(site, cases(["template-network"])),
  limit: limitBenchmarks,
  download: () => downloadBenchmarks(site),
  tasks: () => longTaskBenchmarks(site),
};
const PARTS: Record<string, Part> = { ...USUAL, cluster: clusterBenchmarks, clone: cloneBenchmarks };

const parts = (positionals.length > 0 ? positionals : Object.keys(USUAL)).map(
  (name) => own(PARTS, name) ?? giveUp(`There is no part "${name}". The parts are ${Object.keys(PARTS).join(", ")}.`),
);
const site = await openSite(flags.release);
console.log(
  `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}, Chromium ${site.browser.version()}\n\n${TABLE_HEAD}`,
);
for (const part of parts) {
  try {
    for await (const measurement of await part()) console.log(tableRow(measurement));
  } catch (error) {
    // One part that fails should not cost the minutes of the others.
    console.error(error);
    process.exitCode = 1;
  }
  for (const context of site.browser.contexts()) await context.close();
}
await site.close();
