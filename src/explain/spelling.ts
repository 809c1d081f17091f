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
  if (a === b) return false;
  if (bare(a) === bare(b)) return true;
  if (family(a) === family(b) || Math.min(a.length, b.length) < 4) return false;
  return withinEdits(bare(a), bare(b), 1);
}

/** A sentence that suggests what was meant, with a space in front; or nothing. */
export function didYouMean(name: string, options: Iterable<string>): string {
  const meant = [...options].find((option) => isSlip(name, option));
  return meant === undefined ? "" : ` Did you mean "${meant}"?`;
}
