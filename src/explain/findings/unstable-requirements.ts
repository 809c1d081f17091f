import { sortedEntries } from "../../kube/order.ts";
import type { Pass } from "../../trace/trace.ts";
import { cellOf, type Evidence, type StepRun } from "../evidence.ts";
import { lookupRange, selectorsOf } from "../lookups/lookups.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { agree, quoted } from "../wording.ts";

type Asked = ReadonlyMap<string, string>;

function askedIn(pass: Pass): Asked {
  const all = [...selectorsOf(pass), ...Object.entries(pass.response?.requirements?.schemas ?? {})];
  return new Map(all.map(([key, selector]) => [key, JSON.stringify(selector)]));
}

const signature = (asked: Asked): string => JSON.stringify(sortedEntries(Object.fromEntries(asked)));

export function* unstableRequirements({ steps }: Evidence): Generator<Occurrence> {
  for (const run of steps) {
    if (run.step.outcome === "unstable")
      yield { key: run.step.name, standing: run.run.standing, report: () => reportOf(run) };
  }
}

function reportOf(run: StepRun): Report {
  const passes = run.step.passes.map(askedIn);
  const [before = new Map(), last = new Map()] = passes.slice(-2);
  const all = [...new Set(passes.flatMap((asked) => [...asked.keys()]))];
  const changing = all.filter((key) => before.get(key) !== last.get(key));
  const repeats = new Set(passes.map(signature)).size < passes.length;
  const comesAndGoes = changing.some((key) => before.has(key) !== last.has(key));
  const impure = run.final.notes?.impure?.[0]?.name;
  const names = quoted(changing);

  let cause = `the selector of ${names} is new on every pass${impure ? `, as it uses ${impure}` : ", a chain that is too long"}. Crossplane stops after six calls, so it has to settle by the fifth`;
  if (repeats && comesAndGoes) {
    cause = `${names} ${agree(changing, "is", "are")} asked for on some passes and not on others, in a cycle. A pass receives only what the one before asked for, so ask on every pass`;
  } else if (repeats) {
    cause = `the selector of ${names} goes round in a cycle, since it depends on what it fetched. Derive it from the XR, or from another key`;
  } else if (comesAndGoes) {
    cause = `it is a chain that is too long (${quoted(all)}), and ${names} ${agree(changing, "was", "were")} still changing on the sixth call. At most five lookups can depend on one another`;
  }
  const key = changing[0] ?? "";
  return {
    severity: "error",
    message: `The requirements of step "${run.step.name}" never settle: ${cause}.`,
    range: lookupRange(run, key),
    cell: cellOf(run, "requirements", key),
  };
}
