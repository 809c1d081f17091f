import { IN_CACHE } from "./engine.ts";
import type { Place } from "./outline/tree.ts";

export interface Diagnostic {
  readonly message: string;
  readonly place?: Place;
}

/** The engine quotes the line when the file is on disk, and otherwise gives the message beside the place. */
const WITH_LINE = String.raw` *--> (?<file>.+?):(?<line>\d+):(?<column>\d+)\n(?: *\|\n)?\d+ \|.*\n *\|[ ^-]*(?<message>[^]*?)\n *\|(?=\n|$)`;
const WITHOUT_LINE = String.raw`---> File (?<file>.+?):(?<line>\d+)(?::(?<column>\d+))?: (?<message>[^]*?)(?=\n\n|$)`;

/** The parts of the engine's report, the main one first. */
export function diagnosticsOf(report: string): Diagnostic[] {
  const matches = [WITH_LINE, WITHOUT_LINE].flatMap((pattern) => [...report.matchAll(new RegExp(pattern, "g"))]);
  const found = matches
    .sort((a, b) => a.index - b.index)
    .map(({ groups: { file = "", line = "1", column = "1", message = "" } = {} }) => {
      const start = [Number(line), Number(column) - 1] as const;
      return { message: message.trim(), place: { file, at: [...start, ...start] } satisfies Place };
    });
  // A failed check is reported as "Instance check failed" at the instance, and then as its cause at the rule.
  const cause = found.find(({ message }) => !/^Instance check failed|^$/.test(message))?.message;
  const told = found.map(({ message, place }) => ({
    place,
    message: message === "" || message === "Instance check failed" ? (cause ?? message) : message,
  }));
  const own = told.filter(({ place }) => !place.file.startsWith(IN_CACHE));
  const chosen =
    own.length > 0
      ? own
      : told.map(({ message, place }) => ({
          place,
          message: `${place.file.slice(IN_CACHE.length)}:${place.at[0]}: ${message}`,
        }));
  // What follows a syntax error on its line is the parser losing its way.
  const firstOnLine = new Map(chosen.toReversed().map((each) => [`${each.place.file} ${each.place.at[0]}`, each]));
  const kept = chosen.filter((each) => firstOnLine.get(`${each.place.file} ${each.place.at[0]}`) === each);
  return kept.length > 0 ? kept : [{ message: report.trim().replaceAll(/\s+/g, " ") }];
}
