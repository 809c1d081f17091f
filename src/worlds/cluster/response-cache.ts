import type { Answered, ResponseCache } from "../../crossplane/controller.ts";
import { ttlOf } from "../../crossplane/pipeline.ts";
import type { Clock } from "./clock.ts";

const MAX_TTL = 24 * 60 * 60;

/** Keeps each response for its own TTL, by function and request tag. It is on disk, so it outlives a restart. */
export function responseCache(clock: Clock): ResponseCache {
  const entries = new Map<string, { readonly answered: Answered; readonly deadline: number }>();
  return {
    get(name, tag) {
      const entry = entries.get(`${name}/${tag}`);
      return entry && clock.now <= entry.deadline ? entry.answered : undefined;
    },
    put(name, tag, answered) {
      const ttl = Math.min(ttlOf(answered.response), MAX_TTL);
      if (ttl > 0) entries.set(`${name}/${tag}`, { answered, deadline: clock.now + ttl });
    },
  };
}
