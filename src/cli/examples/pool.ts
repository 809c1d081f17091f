import { availableParallelism } from "node:os";
import { type Evaluation, withEvaluation } from "../supervision.ts";

/** Each worker starts its own evaluators, which a few short runs do not repay, and holds their memory. */
const ITEMS_A_WORKER = 3;
const MOST_WORKERS = 8;

/**
 * Does the work for each item, on as many workers as there are cores, and returns the results in the items' order. Each
 * worker takes a stretch of neighbours, which mostly share their code, and then helps whichever has the most left.
 */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  work: (evaluation: Evaluation, item: Item) => Promise<Result>,
  onProgress?: (done: number) => void,
): Promise<Result[]> {
  const workers = Math.min(availableParallelism(), MOST_WORKERS, Math.ceil(items.length / ITEMS_A_WORKER));
  const entries = [...items.entries()];
  const cut = (worker: number): number => Math.round((worker * items.length) / workers);
  const queues = Array.from({ length: workers }, (_, worker) => entries.slice(cut(worker), cut(worker + 1)));
  const results: Result[] = [];
  let done = 0;
  const drain = (own: [number, Item][]): Promise<void> =>
    withEvaluation(async (evaluation) => {
      const take = () => own.shift() ?? queues.reduce((a, b) => (b.length > a.length ? b : a)).pop();
      for (let next = take(); next; next = take()) {
        results[next[0]] = await work(evaluation, next[1]);
        onProgress?.(++done);
      }
    });
  await Promise.all(queues.map(drain));
  return results;
}
