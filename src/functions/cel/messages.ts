/** The library's evaluation errors, and cel-go's words for them. */
const RUN_ERRORS: readonly (readonly [RegExp, string])[] = [
  [/^field not found: (.*)$/s, "no such key: $1"],
  [/^index (-?\d+) out of bounds.*$/s, "index out of bounds: $1"],
  [/^(found no matching overload|type mismatch).*$/s, "no such overload"],
  [/^\w+ divide by zero$/, "division by zero"],
  [/^\w+ modulus by zero$/, "modulus by zero"],
  [/^int overflow.*$/, "integer overflow"],
  [/^uint overflow.*$/, "unsigned integer overflow"],
];

export function runError(message: string): string {
  const known = RUN_ERRORS.find(([pattern]) => pattern.test(message));
  return known ? message.replace(...known) : message;
}

/** An error as cel-go prints it, with the line of the expression and a caret under the place. */
export function sourceError(expression: string, offset: number, message: string): string {
  const before = expression.slice(0, offset).split("\n");
  const column = [...(before.at(-1) ?? "")].length;
  const line = expression.split("\n")[before.length - 1]?.replaceAll("\t", " ");
  return `ERROR: <input>:${before.length}:${column + 1}: ${message}\n | ${line}\n | ${".".repeat(column)}^`;
}
