export interface Measurement {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  /** What it stands beside, from the same run. */
  readonly baseline?: string;
  readonly target?: string;
  readonly met?: boolean;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function figure(value: number): string {
  return value >= 100 ? value.toFixed(0) : String(Number(value.toPrecision(value >= 1 ? 3 : 2)));
}

export function atMost(name: string, value: number, unit: string, limit: number, baseline?: string): Measurement {
  return { name, value, unit, baseline, target: `at most ${figure(limit)} ${unit}`, met: value <= limit };
}

/** The target is a multiple of a baseline from the same run. Without the baseline there is none. */
export function beside(
  name: string,
  value: number,
  unit: string,
  label: string,
  baseline: number | undefined,
  times: number,
): Measurement {
  if (baseline === undefined) return { name, value, unit };
  return atMost(name, value, unit, baseline * times, `${label} ${figure(baseline)} ${unit}`);
}

export const TABLE_HEAD = "| What | Measured | Baseline | Target | |\n|---|---|---|---|---|";

export function tableRow({ name, value, unit, baseline = "", target = "", met }: Measurement): string {
  return `| ${name} | ${figure(value)} ${unit} | ${baseline} | ${target} | ${met === undefined ? "" : met ? "met" : "**missed**"} |`;
}
