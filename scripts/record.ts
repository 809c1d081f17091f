import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Case } from "./record/case.ts";
import { startCluster } from "./record/cluster.ts";

/** Kubernetes' garbage collector looks for new kinds every 30 seconds. */
const DISCOVERY_MS = 40_000;

const [source, ...folders] = process.argv.slice(2);
if (source === undefined || folders.length === 0) {
  console.error("Usage: npx tsx scripts/record.ts CROSSPLANE_CHECKOUT CASE_FOLDER...");
  process.exit(2);
}

const logs = mkdtempSync(join(tmpdir(), "fixpoint-record-"));
console.log(`Starting a cluster, with its logs in ${logs}`);
const api = await startCluster(source, logs);
const cases = folders.map((folder) => new Case(api, resolve(folder)));
await Promise.all(cases.map((each) => each.define()));
await setTimeout(DISCOVERY_MS);
await Promise.all(
  cases.map(async (each, index) => {
    // A second apart, so that their events do not all fall due together.
    await setTimeout(index * 1000);
    const recording = await each.record();
    mkdirSync(join(each.folder, "expected"), { recursive: true });
    writeFileSync(join(each.folder, "expected/objects.json"), `${JSON.stringify(recording, null, 1)}\n`);
    console.log(`Recorded ${each.folder}`);
  }),
);
process.exit(0);
