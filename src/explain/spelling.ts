/** Whether one text becomes the other by at most this many insertions, deletions, changes or swaps of neighbours. */
function withinEdits(a: string, b: string, edits: number): boolean {
  if (Math.abs(a.length - b.length) > edits) return false;
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  const [x, y] = [a.slice(shared), b.slice(shared)];
  if (x === "" || y === "") return true;
  if (edits === 0) return false;
  return (
    withinEdits(x.slice(1), y.slice(1), edits - 1) ||
    withinEdits(x.slice(1), y, edits - 1) ||
    withinEdits(x, y.slice(1), edits - 1) ||
    (x[0] === y[1] && x[1] === y[0] && withinEdits(x.slice(2), y.slice(2), edits - 1))
  );
}

const bare = (text: string): string => text.toLowerCase().replaceAll(/[-_. ]/g, "");
/** `db-1` and `db-2`, or `zone-a` and `zone-b`, are siblings and not slips. */
const family = (text: string): string =>
  text.replaceAll(/\d+[a-z]?\b|\d+|(?<=[-_.])[a-z]\b/g, "").replaceAll(/[-_.]/g, "");

/** Whether two different texts were probably meant to be the same. */
export function isSlip(a: string, b: string): boolean {
  if (a === b || Math.abs(a.length - b.length) > 4) return false;
  // One slip cannot change both ends.
  if (a[0]?.toLowerCase() !== b[0]?.toLowerCase() && a.at(-1)?.toLowerCase() !== b.at(-1)?.toLowerCase()) return false;
  const [x, y] = [bare(a), bare(b)];
  if (x === y) return true;
  // One letter changed in a short word makes another word, but the same letters in another order seldom do.
  const telling =
    Math.min(a.length, b.length) >= 4 || (x.length === 3 && [...x].sort().join() === [...y].sort().join());
  return telling && withinEdits(x, y, 1) && family(a) !== family(b);
}

/** A sentence that suggests what was meant, with a space in front; or nothing. */
export function didYouMean(name: string, options: Iterable<string>): string {
  const meant = [...options].find((option) => isSlip(name, option));
  return meant === undefined ? "" : ` Did you mean "${meant}"?`;
}
