/** A field's or kind's name in lower-case words: `vpcSecurityGroupIDs` is vpc, security, group, ids. */
export function wordsOf(name: string): string[] {
  const words = name.match(/[A-Z]{2,}s(?![a-z])|I[Pp]v\d|[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+/g) ?? [];
  return words.map((word) => word.toLowerCase());
}

/** Undefined for a word that is no plural. */
export function singularOf(word: string): string | undefined {
  if (/(?:ss|us|is|dns|tls|aws|kms|ops|os|https|alias|kubernetes)$/.test(word) || !/..s$/.test(word)) return undefined;
  return word
    .replace(/ies$/, "y")
    .replace(/(ss|x|alias)es$/, "$1")
    .replace(/([^sa]|[^i]a)s$/, "$1");
}
