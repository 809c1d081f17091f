import { type Files, InputError, type SourceRange } from "../../kube/source.ts";
import type { Pairing } from "../../review/pairing.ts";
import { isHarmful, NO_CHANGE, type Review } from "../../review/review.ts";
import { ScenarioError } from "../../run/problem.ts";
import type { Overrides } from "../../scenario/scenario.ts";
import { filesToSend } from "../../worker/wire.ts";
import { baselineAt } from "../diff/baseline.ts";
import { commitOf } from "../diff/git.ts";
import { asMarkdown } from "../diff/markdown.ts";
import { asJson, type Reviewed, reviewed } from "../diff/report.ts";
import { asText } from "../diff/text.ts";
import { fileOnDisk, placeOnDisk } from "../examples/chart-places.ts";
import { inParallel } from "../examples/pool.ts";
import { namedAddresses } from "../grpc/addresses.ts";
import { readSource, type Source } from "../source.ts";
import { withEvaluation } from "../supervision.ts";
import { jsonText, print } from "../terminal/output.ts";
import { withProgress } from "../terminal/progress.ts";

export interface DiffFlags extends Pick<Overrides, "crossplane"> {
  readonly base?: string;
  readonly json?: boolean;
  readonly format: keyof typeof FORMATS;
  readonly failOn: "change" | "delete";
  readonly crds: readonly string[];
  readonly function: readonly string[];
}

const FORMATS = {
  text: asText,
  markdown: asMarkdown,
  json: (all: readonly Reviewed[]): string => `${jsonText(asJson(all))}\n`,
};

async function readSides([first, second]: readonly (string | undefined)[], flags: DiffFlags): Promise<[Files, Source]> {
  const { base, crds } = flags;
  if (base === undefined && first !== undefined && second !== undefined)
    return [(await readSource(first, { crds })).files, await readSource(second, { crds })];
  if (base === undefined || second !== undefined)
    throw new InputError("give either OLD and NEW, or one folder and --base REF");
  const folder = first ?? ".";
  const commit = await commitOf(folder, base);
  const source = await readSource(folder, { crds });
  return [await baselineAt(folder, commit, source.files, crds), source];
}

/** With places in what helm printed traced back to the chart. */
function onDisk({ example, review, status }: Reviewed, files: Files): Reviewed {
  const moved = <T extends { readonly range?: SourceRange }>(item: T): T => ({
    ...item,
    range: item.range && placeOnDisk(item.range, files),
  });
  const { xr, composition } = example;
  return {
    status,
    example: { ...example, xr: fileOnDisk(xr, files), composition: composition && fileOnDisk(composition, files) },
    review: {
      ...review,
      deleted: review.deleted.map(moved),
      refused: review.refused.map(moved),
      changed: review.changed.map(moved),
      created: review.created.map(moved),
      failure: review.failure && moved(review.failure),
    },
  };
}

async function reviewAll(old: Files, { files, pinned }: Source, flags: DiffFlags): Promise<Reviewed[]> {
  const addresses = namedAddresses(flags.function);
  const baseline = filesToSend(old, files);
  const live = flags.base === undefined;
  const { pairings } = await withEvaluation((evaluation) =>
    evaluation.perform({ type: "pairings", baseline, live }, files, addresses),
  );
  if (pairings.length === 0) throw new InputError("neither side has an example: no XR, claim or Operation was found");

  const edited = pairings.filter(({ edits }) => edits !== undefined);
  const overrides = { crossplane: flags.crossplane ?? pinned.crossplane };
  const reviews = new Map<Pairing, Review>();
  await withProgress(
    (done) => `Reviewing ${done} of ${edited.length} examples…`,
    (onProgress) =>
      inParallel(
        edited,
        async (evaluation, pairing) => {
          const review = await evaluation
            .perform({ type: "review", baseline, pairing, overrides }, files, addresses)
            .then(
              (result) => result.review,
              (error: unknown): Review => {
                if (!(error instanceof ScenarioError)) throw error;
                return { ...NO_CHANGE, failure: error.problem };
              },
            );
          reviews.set(pairing, review);
        },
        onProgress,
      ),
  );
  return pairings.map((pairing) => onDisk(reviewed(pairing, reviews.get(pairing) ?? NO_CHANGE), files));
}

export async function diff(sources: readonly (string | undefined)[], flags: DiffFlags): Promise<void> {
  const all = await reviewAll(...(await readSides(sources, flags)), flags);
  const fails = ({ status, review }: Reviewed): boolean =>
    flags.failOn === "delete" ? isHarmful(review) : status !== "unchanged";
  process.exitCode = all.some(fails) ? 1 : 0;
  await print(FORMATS[flags.json ? "json" : flags.format](all));
}
