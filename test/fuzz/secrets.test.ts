import { createHash } from "node:crypto";
import { strFromU8, unzipSync } from "fflate";
import { expect, onTestFinished, test } from "vitest";
import { exportZip, testZip } from "../../src/scenario/sharing/export.ts";
import { issueMarkdown } from "../../src/scenario/sharing/issue.ts";
import { decodeLink, encodeLink } from "../../src/scenario/sharing/link.ts";
import { filesToTxtar } from "../../src/scenario/txtar.ts";
import { nodePlatform } from "../../src/worker/node-platform.ts";
import { Supervisor } from "../../src/worker/supervisor.ts";
import { mutated, pick, seeded } from "./mutations.ts";
import { base64, planted } from "./planted-secret.ts";

const RUNS = Number(process.env.FUZZ_RUNS ?? 60);
const FIRST_SEED = Number(process.env.FUZZ_SEED ?? 0);

/** The lines that make a value a Secret's. */
const TELLING = /kind: Secret|(?:data|stringData|connectionDetails|timeline|provider):|password: /;

/**
 * A copy that the damage has cut up is no longer one, so such damage is drawn again. With no baseline to remember the
 * Secret, so is damage to the lines that make it one.
 */
function broken({ files, holder }, hasBaseline, isSecret, random) {
  const linesOf = (all) => [...all.values()].flatMap((text) => text.split("\n"));
  const telling = (all) =>
    String(
      all
        .get(holder)
        .split("\n")
        .filter((line) => TELLING.test(line)),
    );
  const before = new Set(linesOf(files));
  for (;;) {
    const next = mutated(files, random);
    const hasWholeCopies = linesOf(next).every((line) => before.has(line) || !isSecret(line));
    if (hasWholeCopies && (hasBaseline || telling(next) === telling(files))) return next;
  }
}

const unzipped = (zip) => Object.values(unzipSync(zip)).map((bytes) => strFromU8(bytes));

/** What the share dialog hands out, made as it makes it. */
async function waysOut(supervisor, files, baseline) {
  const request = { redact: true, baseline, imported: new Set(files.keys()), included: new Set() };
  const { link, download } = (await supervisor.perform({ type: "share", request }, { files })).result;
  const url = await encodeLink(link.shared);
  const shared = await decodeLink(url);
  const { trace, problem } = await supervisor.run({ files: shared.files });
  const { result } = await supervisor.perform(
    { type: "render", options: { results: true } },
    { files: download.files },
  );
  return {
    link: [...shared.files.values(), ...(shared.baseline?.values() ?? [])],
    list: JSON.stringify([link.secrets, download.secrets]),
    issue: issueMarkdown({ url, files: shared.files, run: trace ? { trace } : { problem: problem.message } }),
    trace: JSON.stringify(trace),
    txtar: filesToTxtar(download.files),
    ZIP: unzipped(await exportZip(download.files)),
    test: unzipped(await testZip(download.files, result?.rendered.output ?? "")),
  };
}

function reveals(text, core, secret) {
  const decoded = (text.match(/[\w+/]{12,}/g) ?? []).map((run) => Buffer.from(run, "base64").toString());
  const forms = [core.slice(0, 8), core.slice(-8), createHash("sha256").update(secret).digest("hex"), base64(secret)];
  const everything = [text, ...decoded].join("\n").toLowerCase();
  return forms.some((form) => everything.includes(form.toLowerCase()));
}

test(`a secret planted in ${RUNS} broken scenarios takes no way out`, { timeout: 0 }, async () => {
  const supervisor = new Supervisor(
    nodePlatform(new URL("../../dist/cli/", import.meta.url), async () => ({ error: "none" })),
  );
  onTestFinished(() => supervisor.terminate("the test ended"));
  const leaks = [];
  let seenByRun = 0;
  for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
    const random = seeded(seed);
    const core = Array.from({ length: 14 }, () => pick(random, [..."BCDFGHJKqvwxz23456789"])).join("");
    const secret = pick(random, ["", "@", "*", "p w ", "é<"]) + core + pick(random, ["", "!", "&=", '"', ": x"]);
    const plant = planted(secret, random);
    const isSecret = (text) => reveals(text, core, secret);
    const baseline = pick(random, [plant.files, undefined]);
    const files = broken(plant, baseline !== undefined, isSecret, random);
    if (isSecret(JSON.stringify((await supervisor.run({ files })).trace ?? ""))) seenByRun++;
    for (const [way, text] of Object.entries(await waysOut(supervisor, files, baseline)))
      if (isSecret(String(text))) leaks.push(`FUZZ_SEED=${seed}: ${way}`);
  }
  expect(leaks).toEqual([]);
  expect(seenByRun, "runs whose own trace has the secret").toBeGreaterThanOrEqual(Math.floor(RUNS / 5));
});
