import type { Files } from "../../kube/source.ts";
import type { Pairing } from "../../review/pairing.ts";
import { NO_CHANGE, type Review } from "../../review/review.ts";
import { filesToSend } from "../../worker/wire.ts";
import { resultOf } from "../session/engines.ts";
import { useExamples } from "../session/examples.ts";
import { type OtherSettings, type Reviewed, useReviews } from "./store.ts";

/** Each example's newest review against one baseline, with the edits that it is of. */
let known = {
  baseline: undefined as Files | undefined,
  reviews: new Map<string, { edits?: string; review: Review }>(),
};

const keyOf = ({ before, after }: Pairing): string => JSON.stringify([before, after]);

function reviewedOf(pairing: Pairing): Reviewed {
  if (pairing.edits === undefined) return { pairing, review: NO_CHANGE, outdated: false };
  const { edits, review } = known.reviews.get(keyOf(pairing)) ?? {};
  return { pairing, review, outdated: edits !== pairing.edits };
}

/** A limit that one example hits is its own outcome, and the others go on. */
function asFailure(signal: AbortSignal): (error: Error) => { review: Review } {
  return ({ message }) => {
    signal.throwIfAborted();
    return { review: { ...NO_CHANGE, failure: { message } } };
  };
}

/** Reviews the open example and then, with `all`, the others. One that no new edit reaches is not run again. */
export async function reviewEdits(old: Files, files: Files, all: boolean, signal: AbortSignal): Promise<void> {
  if (known.baseline !== old) known = { baseline: old, reviews: new Map() };
  const baseline = filesToSend(old, files);
  const { pairings } = await resultOf({ type: "pairings", baseline, live: false }, files, signal);
  const openId = useExamples.getState().open?.id;
  const open = pairings.length === 1 ? pairings[0] : pairings.find(({ example }) => example.id === openId);
  const rest = pairings.filter((pairing) => pairing !== open);
  const edited = rest.filter(({ edits }) => edits !== undefined);
  const show = (): void => {
    signal.throwIfAborted();
    const [others, untouched] = [edited.map(reviewedOf), rest.length - edited.length];
    useReviews.setState({ open: open && reviewedOf(open), others, untouched, error: undefined });
  };
  show();
  for (const pairing of [...(open ? [open] : []), ...(all ? edited : [])]) {
    if (!reviewedOf(pairing).outdated) continue;
    const task = { type: "review", baseline, pairing, overrides: {} } as const;
    const { review } = await resultOf(task, files, signal).catch(asFailure(signal));
    signal.throwIfAborted();
    known.reviews.set(keyOf(pairing), { edits: pairing.edits, review });
    show();
  }
}

/** Compares the open example with itself under another version or world. */
export async function reviewSettings(files: Files, other: OtherSettings, signal: AbortSignal): Promise<void> {
  const example = useExamples.getState().open;
  if (!example) return;
  const { id } = example;
  const { review } = await resultOf({ type: "review-under", other: { ...other, example: id } }, files, signal);
  signal.throwIfAborted();
  const open = { pairing: { example, before: id, after: id }, review, outdated: false };
  useReviews.setState({ open, others: [], untouched: 0, error: undefined });
}
