import type { Cluster } from "./cluster.ts";

/** A Composition that changes something at every timer never comes to rest. */
const MOST_ROUNDS = 5;
const LONGEST_WAIT = 60 * 60;

/**
 * Plays on until even the pending timers change nothing. `play` runs at least until the time that it is given, and names
 * the limit if one ended it.
 */
export async function playToRest(
  { clock, queue, server }: Cluster,
  play: (atLeastUntil: number) => Promise<string | undefined>,
  from: number,
): Promise<string | undefined> {
  let limit = await play(from);
  for (let round = 0; round < MOST_ROUNDS && limit === undefined; round++) {
    const last = queue.timers().findLast(({ at }) => at <= clock.now + LONGEST_WAIT);
    const { revision } = server;
    if (last) limit = await play(last.at);
    if (server.revision === revision) break;
  }
  return limit;
}
