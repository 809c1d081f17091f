import { type Files, InputError } from "../kube/source.ts";
import { isCapture, LIVE_XR, withDefinitions } from "../review/live-xr.ts";
import { type Pairing, pairExamples, type Side } from "../review/pairing.ts";
import { NO_CHANGE, type Review } from "../review/review.ts";
import { type Played, reviewApart, reviewSettings, reviewUpdate } from "../review/reviews.ts";
import { concealerOf } from "../review/secrets.ts";
import { exampleFiles } from "../scenario/example-files.ts";
import { loadScenario } from "../scenario/load.ts";
import { isOperation } from "../scenario/objects.ts";
import type { Overrides, Problem, Scenario } from "../scenario/scenario.ts";
import type { Trace } from "../trace/trace.ts";
import type { Host } from "./host.ts";
import { listedExamples } from "./listing.ts";
import { selectorsIn, withLookedUp, writtenSelectors } from "./lookups.ts";
import { playOnce } from "./play.ts";
import { problemOf, ScenarioError } from "./problem.ts";

const NOTHING: Played = { files: new Map(), xrs: 0, reconciles: [] };

/** Which example of the files is which of the baseline. With `live`, a capture is tried under files that are none. */
export function pairings(baseline: Files, files: Files, live: boolean): Pairing[] {
  if (live && isCapture(baseline) && !isCapture(files)) {
    const captured = listedExamples(baseline);
    return captured.map((example) => ({ example, before: example.id, after: LIVE_XR, edits: "all", live }));
  }
  const side = (each: Files): Side => ({ files: each, examples: listedExamples(each) });
  return pairExamples(side(baseline), side(files));
}

/** It plays to its end, wherever the scenario itself would stop. */
function load(files: Files, overrides: Overrides): Scenario {
  const loaded = loadScenario(files, overrides);
  if ("problem" in loaded) throw new ScenarioError(loaded.problem);
  const { scenario } = loaded;
  const { until = Number.POSITIVE_INFINITY, timeline } = scenario.settings;
  const settings = { ...scenario.settings, until: undefined, timeline: timeline.filter(({ at }) => at <= until) };
  return { ...scenario, settings };
}

function loadToReady(files: Files, overrides: Overrides): Scenario {
  return load(files, { ...overrides, world: "cluster", providers: "auto" });
}

function playedOf({ files, xrs }: Scenario, trace: Trace, example: string | undefined): Played {
  return { ...trace, files: exampleFiles(files, example), xrs: xrs.length };
}

async function playAlone(scenario: Scenario, example: string | undefined, host: Host): Promise<Played> {
  return playedOf(scenario, await playToRest(scenario, undefined, host), example);
}

/** Both sides hold what either looks up elsewhere in the repository, since it is in the cluster throughout. */
async function playToRest(old: Scenario, now: Scenario | undefined, host: Host): Promise<Trace> {
  let selectors = [old, now ?? []].flat().flatMap(writtenSelectors);
  for (let played: Trace | undefined, [before, after] = [old, now]; ; ) {
    const [moreBefore, moreAfter] = [withLookedUp(before, selectors), after && withLookedUp(after, selectors)];
    if (played && !moreBefore && !moreAfter) return played;
    [before, after] = [moreBefore ?? before, moreAfter ?? after];
    // A recording gives both sides the same output, which would pass for no change.
    played = (await playOnce(before, { ...host, refusesStaleKcl: true }, undefined, { update: after })).trace;
    selectors = played.reconciles.flatMap(selectorsIn);
  }
}

async function reviewInOneCluster(old: Scenario, now: Scenario, pairing: Pairing, host: Host): Promise<Review> {
  const trace = await playToRest(old, now, host);
  const { reconciles, cutShort, update } = trace;
  const at = update?.at ?? Number.POSITIVE_INFINITY;
  const before = { ...playedOf(old, trace, pairing.before), reconciles: reconciles.filter((each) => each.at < at) };
  const after = { files: now.files, xrs: now.xrs.length, reconciles: reconciles.filter((each) => each.at >= at) };
  const earlier = update ? update.earlierLimit : cutShort?.limit;
  return reviewUpdate(
    { ...before, cutShort: earlier === undefined ? undefined : { limit: earlier } },
    {
      ...after,
      ...(!pairing.live && { files: exampleFiles(now.files, pairing.after) }),
      refusals: update?.refusals,
      cutShort,
    },
  );
}

/** Bad input is an outcome of one side, and no reason to stop. */
async function orProblem<T extends object>(work: () => T | Promise<T>): Promise<T | { readonly problem: Problem }> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ScenarioError || error instanceof InputError)) throw error;
    return { problem: problemOf(error) };
  }
}

function loadAfter(baseline: Files, files: Files, pairing: Pairing, pinned: Overrides): Scenario {
  if (!pairing.live) return loadToReady(files, { ...pinned, example: pairing.after });
  const captured = loadToReady(baseline, { ...pinned, example: pairing.before });
  const withXr = new Map(files).set(LIVE_XR, baseline.get(pairing.example.xr) ?? "");
  return withDefinitions(captured, load(withXr, { example: LIVE_XR }));
}

/** So that reviewing every example grows no faster than the repository. */
function partFor({ paths }: Pairing, files: Files): Files {
  if (paths === undefined) return files;
  const wanted = new Set(paths);
  return new Map([...files].filter(([path]) => wanted.has(path)));
}

/** Plays an example to Ready under the baseline, applies the files in that same cluster, and plays on. */
export async function reviewExample(
  wholeBaseline: Files,
  wholeFiles: Files,
  pairing: Pairing,
  pinned: Overrides,
  host: Host,
): Promise<Review> {
  const { before, after } = pairing;
  const [baseline, files] = [partFor(pairing, wholeBaseline), partFor(pairing, wholeFiles)];
  const hide = concealerOf([baseline, files], []).text;
  const now = after === undefined ? undefined : await orProblem(() => loadAfter(baseline, files, pairing, pinned));
  // A cluster is of one version throughout.
  const crossplane = now && "settings" in now ? now.settings.crossplane : pinned.crossplane;
  const old =
    before === undefined ? undefined : await orProblem(() => loadToReady(baseline, { crossplane, example: before }));

  if (old && now && "xrs" in old && "xrs" in now && !now.xrs.some(isOperation)) {
    const review = await orProblem(() => reviewInOneCluster(old, now, pairing, host));
    if (!("problem" in review)) return review;
  }
  const alone = (side: typeof old, example?: string) =>
    side && "xrs" in side ? orProblem(() => playAlone(side, example, host)) : (side ?? NOTHING);
  const [was, is] = [await alone(old, before), await alone(now, after)];
  if ("problem" in is) {
    const message = `it cannot run: ${hide(is.problem.message)}`;
    if ("problem" in was) return { ...NO_CHANGE, caveat: `Before and after, ${message}` };
    return { ...NO_CHANGE, failure: { message, range: is.problem.range } };
  }
  if (!("problem" in was)) return reviewApart(was, is);
  return { ...reviewApart(NOTHING, is), caveat: `The baseline cannot run: ${hide(was.problem.message)}` };
}

/** Compares an example, as its own settings run it, with itself under another version or world. */
export async function reviewUnder(files: Files, other: Overrides, host: Host): Promise<Review> {
  const [old, now] = [load(files, other), load(files, { example: other.example })];
  const timed = [old, now].every(({ settings }) => settings.world === "cluster");
  return reviewSettings(await playAlone(old, other.example, host), await playAlone(now, other.example, host), timed);
}
