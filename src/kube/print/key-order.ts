const isLetter = (character: string): boolean => /\p{L}/u.test(character);
const isDigit = (character: string | undefined): boolean => character !== undefined && /\p{Nd}/u.test(character);
const code = (character: string | undefined): number => character?.codePointAt(0) ?? 0;

/** The number that starts at `from`, as a Go int64, and where it ends. */
function numberAt(key: readonly string[], from: number, start: bigint): [bigint, number] {
  let value = start;
  let end = from;
  for (; isDigit(key[end]); end++) value = BigInt.asIntN(64, value * 10n + BigInt(code(key[end]) - 48));
  return [value, end];
}

/** go-yaml's order of keys: letters after everything else, and runs of digits by their value. */
export function compareYamlKeys(left: string, right: string): number {
  const a = [...left];
  const b = [...right];
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const x = a[at];
  const y = b[at];
  if (x === undefined || y === undefined) return a.length - b.length;
  if (isLetter(x) && isLetter(y)) return code(x) - code(y);
  if (isLetter(x) || isLetter(y)) return isLetter(y) ? -1 : 1;

  let start = 0n;
  if (x === "0" || y === "0") {
    for (let before = at - 1; isDigit(a[before]); before--) if (a[before] !== "0") start = 1n;
  }
  const [m, endOfM] = numberAt(a, at, start);
  const [n, endOfN] = numberAt(b, at, start);
  if (m !== n) return m < n ? -1 : 1;
  return endOfM - endOfN || code(x) - code(y);
}
