import type { Failure, Fault } from "./binary.ts";

/** The faults that cuefn finds worth telling, grouped by path. */
export function tellingFaults({ faults }: Failure): Fault[] {
  const byPath = new Map<string, Fault[]>();
  for (const fault of faults) {
    const message = fault.message.trim();
    if (message === "" || message.includes("errors in empty disjunction")) continue;
    const path = fault.path.join(".");
    const group = byPath.get(path) ?? [];
    group.push({ ...fault, message });
    byPath.set(path, group);
  }
  return [...byPath.values()].flatMap((group) => {
    // Beside a broken bound, a conflict only says that the value is not the default.
    const bounded = group.some(({ message }) => /out of bound|invalid value/.test(message));
    return bounded ? group.filter(({ message }) => !message.includes("conflicting values")) : group;
  });
}

export function summarise(failure: Failure): string {
  return [...new Set(tellingFaults(failure).map(({ message }) => message))].join("; ") || failure.text;
}
