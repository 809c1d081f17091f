import { validText } from "../../../kube/go-string.ts";

/** Go maps one character to one, whatever its neighbours: `ß` has no upper case, and a final `Σ` is `σ`. */
export function toUpper(text: string): string {
  return Array.from(validText(text), (char) => {
    const code = char.codePointAt(0) ?? 0;
    if (/[\u1f80-\u1f87\u1f90-\u1f97\u1fa0-\u1fa7]/.test(char)) return String.fromCodePoint(code + 8);
    if (/[\u1fb3\u1fc3\u1ff3]/.test(char)) return String.fromCodePoint(code + 9);
    return single(char.toUpperCase()) ?? char;
  }).join("");
}

export function toLower(text: string): string {
  return Array.from(validText(text), (char) => (char === "\u0130" ? "i" : char.toLowerCase())).join("");
}

function single(text: string): string | undefined {
  return [...text].length === 1 ? text : undefined;
}
