import { own, type Path } from "../kube/json.ts";
import type { Files, SourceRange } from "../kube/source.ts";
import type { Reconcile, Trace } from "../trace/trace.ts";
import { compareResources } from "./compare.ts";
import { passContrasts, readinessContrasts, timingContrasts } from "./contrasts.ts";
import { type EndState, endState } from "./end-state.ts";
import { lineFollower } from "./moved-line.ts";
import { definitionOf, fieldPlace } from "./places.ts";
import type { Review } from "./review.ts";
import { concealerOf } from "./secrets.ts";
import {
  blockedDeletions,
  newFailure,
  newRefusals,
  oldFailure,
  pinnedXr,
  refusalsIn,
  refusedManifests,
} from "./troubles.ts";

/** Some files, and what they did. */
export interface Played extends Pick<Trace, "reconciles" | "refusals" | "cutShort"> {
  readonly files: Files;
  /** How many XRs they hold. */
  readonly xrs: number;
}

/** The keys that these reconciles deleted, with everything below them. */
function deletedBy(reconciles: ReadonlySet<Reconcile>, { xrs, resources }: EndState): Set<string> {
  const deleted = new Set<string>();
  for (const { prefix, history } of xrs) {
    const since = history.filter((reconcile) => reconciles.has(reconcile));
    const isGone = deleted.has(prefix.slice(0, -1));
    const names = isGone ? Object.keys(history.at(-1)?.composed ?? {}) : since.flatMap((each) => each.deleted);
    for (const name of names) if (resources.has(prefix + name)) deleted.add(prefix + name);
  }
  return deleted;
}

/** An XR that the new files name differently is another XR, and all that the old one composed goes with it. */
function replacedXrs(before: EndState, after: EndState): string[] {
  const names = new Map(after.xrs.map(({ prefix, last }) => [prefix, last.xr]));
  const gone = before.xrs.filter(({ prefix, last }) => (names.get(prefix) ?? last.xr) !== last.xr);
  return gone.flatMap(({ prefix, last }) => Object.keys(last.composed).map((name) => prefix + name));
}

function review(old: Played, now: Played, before: EndState, after: EndState, deletedOnTheWay: Set<string>): Review {
  const conceal = concealerOf([old.files, now.files], [...old.reconciles, ...now.reconciles]);
  const fresh = new Set(now.reconciles);
  const follow = lineFollower(old.files, now.files);
  const locate = (name: string, history: readonly Reconcile[], path: Path = []): SourceRange | undefined =>
    fieldPlace(
      now.files,
      name,
      history.filter((each) => fresh.has(each)),
      path,
    );
  const resources = compareResources({
    ...{ before, after, deletedOnTheWay, conceal },
    placeOf: ({ name, history }, path) => locate(name, history, path),
    placeOfDeleted(key, { name, history }) {
      const xr = after.xrs.find(({ prefix }) => prefix + name === key);
      return (xr && locate(name, xr.history)) ?? follow(definitionOf(name, history));
    },
  });
  const refused = newRefusals(
    [...refusedManifests(old), ...refusalsIn(before, () => undefined), ...blockedDeletions(before)],
    [...refusedManifests(now), ...refusalsIn(after, locate), ...blockedDeletions(after)],
  );
  const isCut = now.cutShort && !old.cutShort;
  const failure = isCut ? { message: `cut short: ${now.cutShort.limit}` } : newFailure(before, after);
  const caveat = old.cutShort ? `The baseline was cut short: ${old.cutShort.limit}` : oldFailure(before, after);
  return {
    ...resources,
    refused: refused.map((each) => ({ ...each, message: conceal.text(each.message) })),
    contrasts: readinessContrasts(before, after),
    failure: failure && { ...failure, message: conceal.text(failure.message) },
    caveat: caveat && conceal.text(caveat),
  };
}

/** `now` carried on in the cluster that `old` left. */
export function reviewUpdate(old: Played, now: Played): Review {
  const named = Math.max(old.xrs, now.xrs) > 1;
  const before = endState(old.reconciles, named);
  const after = endState([...old.reconciles, ...now.reconciles], named);
  const deleted = [...deletedBy(new Set(now.reconciles), after), ...replacedXrs(before, after)];
  const found = review(old, now, before, after, new Set(deleted));
  return { ...found, caveat: found.caveat ?? pinnedXr(after) };
}

/** `old` and `now` each had a cluster of their own. One with no reconciles is an example that does not exist. */
export function reviewApart(old: Played, now: Played): Review {
  const named = Math.max(old.xrs, now.xrs) > 1;
  return review(old, now, endState(old.reconciles, named), endState(now.reconciles, named), new Set());
}

/** Each world adds fields of its own to what it stores, so resources are compared as the pipeline desired them. */
function asDesired(state: EndState): EndState {
  const resources = [...state.resources].map(([key, composed]) => {
    const last = composed.history.findLast(({ steps, error }) => steps.length > 0 && error === undefined);
    const desired = own(last?.steps.at(-1)?.passes.at(-1)?.response?.desired?.resources, composed.name)?.resource;
    return [key, { ...composed, object: desired ?? composed.object }] as const;
  });
  return { ...state, resources: new Map(resources) };
}

/** The same files under two versions or worlds. With `timed`, both ran on the simulated clock. */
export function reviewSettings(old: Played, now: Played, timed: boolean): Review {
  const named = now.xrs > 1;
  const [before, after] = [asDesired(endState(old.reconciles, named)), asDesired(endState(now.reconciles, named))];
  const found = review(old, now, before, after, new Set());
  const timings = timed ? timingContrasts(before, after) : [];
  return { ...found, contrasts: [...found.contrasts, ...timings, ...passContrasts(before, after)] };
}
