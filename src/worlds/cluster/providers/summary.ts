import type { ProviderAction } from "./resource.ts";

export interface Done {
  readonly action: ProviderAction;
  /** Its name in the desired state, or else its own. */
  readonly name: string;
  readonly kind: string;
}

const ACTIONS: readonly ProviderAction[] = ["ready", "updated", "waiting", "deleted"];

function plural(kind: string): string {
  if (/[^aeiou]y$/.test(kind)) return `${kind.slice(0, -1)}ies`;
  return /(?:s|x|ch|sh)$/.test(kind) ? `${kind}es` : `${kind}s`;
}

/** A round on the timeline: "vpc ready", "6 Subnets ready", "12 resources ready, nat waiting". */
export function summaryOf(round: readonly Done[]): string {
  return ACTIONS.flatMap((action) => {
    const all = round.filter((done) => done.action === action);
    const [first] = all;
    if (first === undefined) return [];
    const what = all.every(({ kind }) => kind === first.kind) ? plural(first.kind) : "resources";
    return `${all.length === 1 ? first.name : `${all.length} ${what}`} ${action}`;
  }).join(", ");
}
