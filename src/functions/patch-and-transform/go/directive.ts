/** One `%` directive of a format, once parsed. */
export interface Directive {
  readonly verb: string;
  readonly width?: number;
  readonly precision?: number;
  readonly minus: boolean;
  readonly plus: boolean;
  readonly space: boolean;
  readonly sharp: boolean;
  readonly zero: boolean;
  /** `%#v`, which prints Go syntax. `sharp` is then off. */
  readonly goSyntax: boolean;
}

/** Widths count characters, not bytes. */
export function pad(text: string, { width, minus, zero }: Directive, zeros = zero): string {
  if (width === undefined) return text;
  const filler = (zeros && !minus ? "0" : " ").repeat(Math.max(width - [...text].length, 0));
  return minus ? text + filler : filler + text;
}
