import type { Span } from "../../kube/yaml/node.ts";

export const PLACEHOLDER = "REDACTED";

/** A secret value, at offsets of the text that was searched. An empty span is a value known only by its copies. */
export interface Secret extends Span {
  readonly what: string;
  readonly value: string;
  readonly base64: boolean;
  readonly quoted: boolean;
  /** It is only the text between template actions or format verbs, which alone says little. */
  readonly fragment?: true;
}

export function shifted(secret: Secret, offset: number): Secret {
  return { ...secret, start: secret.start + offset, end: secret.end + offset };
}
