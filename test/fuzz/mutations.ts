const WORDS = [
  ...["__proto__", "constructor", "<img src=x onerror=alert(1)>", "```", "\x1b[2J", "\0", "é", "😀", "\ud800"],
  ...["null", "true", "-1", "0", "1e999", "99999999999999999999", "1.5", '""', "[]", "{}", "[null]", "{a: null}", "~"],
  ...[
    "*a",
    "&a",
    "<<",
    "---",
    "|",
    ">-",
    "{{",
    "}}",
    "${",
    "(",
    "[",
    '"',
    "'",
    "#",
    ":",
    "\t",
    "\r",
    "[*]",
    "-- a.hcl --",
  ],
];

/** A small seeded generator of whole numbers below a bound. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97) >>> 8) % bound;
  };
}

export const pick = (random, list) => list[random(list.length)];
const indentOf = (line) => line.search(/\S|$/);

/** The end of the block that starts on a line: the lines under it that are indented further. */
function blockEnd(lines, at) {
  const end = lines.findIndex(
    (line, index) => index > at && indentOf(line) <= indentOf(lines[at]) && !line.startsWith("- ", indentOf(lines[at])),
  );
  return end < 0 ? lines.length : end;
}

function replaceWord(line, random, replacement) {
  const word = pick(random, [...line.matchAll(/[\w./-]+/g)].concat([{ 0: "", index: 0 }]));
  return line.slice(0, word.index) + replacement + line.slice(word.index + word[0].length);
}

/** Most keep the YAML readable, so that the damage reaches the functions and the worlds. */
const MUTATIONS = [
  (lines, at) => lines.toSpliced(at, 1),
  (lines, at) => lines.toSpliced(at, blockEnd(lines, at) - at),
  (lines, at) => lines.toSpliced(at, 0, ...lines.slice(at, blockEnd(lines, at))),
  (lines, at, random) =>
    lines.toSpliced(
      at,
      blockEnd(lines, at) - at,
      lines[at].replace(/:.*/, () => `: ${pick(random, WORDS)}`),
    ),
  (lines, at, random) =>
    lines.toSpliced(
      at,
      blockEnd(lines, at) - at,
      lines[at].replace(/:.*/, () => `: ${JSON.stringify(pick(random, WORDS))}`),
    ),
  (lines, at, random) => lines.with(at, replaceWord(lines[at], random, pick(random, WORDS))),
  (lines, at, random) =>
    lines.with(at, replaceWord(lines[at], random, pick(random, lines.join(" ").match(/[\w./-]+/g) ?? [""]))),
  (lines, at, random) => lines.with(at, " ".repeat(indentOf(lines[at])) + pick(random, lines).trim()),
  (lines, at, random) => [...lines.slice(0, at), lines[at].slice(0, random(lines[at].length + 1))],
];

/** A scenario with one to three faults of the kinds that typing leaves. */
export function mutated(files, random) {
  const result = new Map(files);
  for (let count = random(3); count >= 0; count--) {
    const path = pick(random, [...result.keys()]);
    const lines = result.get(path).split("\n");
    result.set(path, pick(random, MUTATIONS)(lines, random(lines.length), random).join("\n"));
  }
  return result;
}
