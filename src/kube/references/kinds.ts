import { singularOf, wordsOf } from "../words.ts";

/** Words at the end of a field's name that say which of the other resource's values it takes. */
const VALUE_WORDS = new Set("id arn name identifier url uri link self email number".split(" "));

/**
 * By the last words of a field's name: the kinds that it refers to, in lower case. These are sure enough to say that a
 * reference is broken when there is no such object. The first match counts.
 */
const KNOWN: readonly (readonly [field: RegExp, kinds: RegExp])[] = [
  [/^allocation$/, /^(?:eip|address)$/],
  [/^vpc$|(?:peer|accepter)vpc$/, /^(?:default)?vpc$/],
  [/subnet$/, /subnet(?:work)?$/],
  [/subnetwork$/, /subnetwork$/],
  [/subnetgroup$/, /subnetgroup$/],
  [/securitygroup$/, /securitygroup$/],
  [/parametergroup$/, /parametergroup$/],
  [/resourcegroup$/, /^resourcegroup$/],
  [/targetgroup$/, /targetgroup$/],
  [/routetable$/, /routetable$/],
  [/natgateway$/, /natgateway$/],
  [/^egressonlygateway$/, /^egressonlyinternetgateway$/],
  [/^gateway$/, /^(?:internet|vpn|application)?gateway$/],
  [/^(?:virtual|private|authorized)?network$/, /^(?:virtual|compute)?network$/],
  [/(?:^|service|node|execution|iam|monitoring)role$/, /role$/],
  [/^policy$/, /policy$/],
  [/^(?:s3|target)?bucket$/, /bucket$/],
  [/^(?:db|kubernetes)?cluster$/, /cluster$/],
  [/^kms(?:master)?key$|^targetkey$/, /key$/],
  [/^server$/, /server$/],
  [/^(?:db)?instance$/, /instance$/],
  [/^queue$/, /queue$/],
  [/^topic$/, /topic$/],
];

/** What a field refers to, in words: `vpcSecurityGroupIds` gives vpc, security, group. */
export function subjectOf(field: string): string[] {
  const words = wordsOf(field).map((word) => singularOf(word) ?? word);
  while (words.length > 1 && VALUE_WORDS.has(words.at(-1) ?? "")) words.pop();
  return words;
}

export interface KindChoice {
  readonly kinds: readonly string[];
  /** False when any kind may do, since the name says too little. */
  readonly sure: boolean;
}

/** Which of these kinds a field may refer to. A reference does not say: only the provider's code knows. */
export function kindsFor(field: string, described: string | undefined, present: readonly string[]): KindChoice {
  const words = subjectOf(field);
  const subject = words.join("");
  const known = KNOWN.find(([pattern]) => pattern.test(subject))?.[1];
  const those = (test: (kind: string) => boolean): string[] =>
    present.filter((kind) => test(kind.toLowerCase().replace(/v\d$/, "")));
  if (described !== undefined) return { kinds: present.filter((kind) => kind === described), sure: true };
  if (known) return { kinds: those((kind) => known.test(kind)), sure: true };
  const endings = words.map((_, i) => words.slice(i).join(""));
  const [kinds] = [
    ...endings.map((ending) => those((kind) => kind === ending)),
    those((kind) => kind.endsWith(subject)),
  ].filter((found) => found.length > 0);
  return { kinds: kinds ?? [], sure: false };
}
