import { quote } from "../../../kube/go-string.ts";
import type { Txtar, TxtarSection } from "../../../scenario/txtar.ts";

/** A mistake in the case itself, which keeps it from running. */
export class CaseError extends Error {}

/** One render and what is expected of it: the whole case, or one of its numbered steps. */
export interface Unit {
  /** The step's number as written. Empty in a case without steps. */
  readonly step: string;
  /** By name, without the step's folder. */
  readonly sections: ReadonlyMap<string, TxtarSection>;
}

export interface TestCase {
  readonly xr: TxtarSection;
  readonly environment: TxtarSection | undefined;
  readonly required: TxtarSection | undefined;
  readonly units: readonly Unit[];
}

const STEP_SECTIONS = ["observed.yaml", "want.cue", "want.yaml"];
const BASE_SECTIONS = ["xr.yaml", "environment.yaml", "required.yaml", ...STEP_SECTIONS, "error.txt"];

export function readCase({ sections }: Txtar): TestCase {
  const base = new Map<string, TxtarSection>();
  const steps = new Map<number, { step: string; sections: Map<string, TxtarSection> }>();
  const seen = new Set<string>();
  for (const section of sections) {
    const unknown = `unknown section ${quote(section.name)}`;
    if (seen.has(section.name)) throw new CaseError(`duplicate section ${quote(section.name)}`);
    seen.add(section.name);
    const [, step, name = ""] = /^(\+?0*[1-9]\d*)\/(.*)$/.exec(section.name) ?? [];
    if (step !== undefined) {
      if (!STEP_SECTIONS.includes(name)) {
        throw new CaseError(`${unknown} (steps allow only observed.yaml, want.cue, and want.yaml)`);
      }
      const unit = steps.get(Number(step)) ?? { step, sections: new Map() };
      unit.sections.set(name, section);
      steps.set(Number(step), unit);
    } else if (!BASE_SECTIONS.includes(section.name)) {
      const valid = `${BASE_SECTIONS.join(", ")}, and numbered step sections such as 1/observed.yaml`;
      throw new CaseError(`${unknown} (valid sections: ${valid})`);
    } else if (section.name === "error.txt" && section.text.trim() === "") {
      throw new CaseError("error.txt must contain at least one non-empty line");
    } else base.set(section.name, section);
  }
  const xr = base.get("xr.yaml");
  if (!xr) throw new CaseError('missing required section "xr.yaml"');
  const units = steps.size > 0 ? numberedUnits(base, steps) : [singleUnit(base)];
  return { xr, environment: base.get("environment.yaml"), required: base.get("required.yaml"), units };
}

function singleUnit(sections: Unit["sections"]): Unit {
  if (sections.has("error.txt") && (sections.has("want.cue") || sections.has("want.yaml"))) {
    throw new CaseError("error.txt cannot be combined with want.cue or want.yaml");
  }
  return { step: "", sections };
}

function numberedUnits(base: Unit["sections"], steps: ReadonlyMap<number, Unit>): Unit[] {
  if (STEP_SECTIONS.some((name) => base.has(name))) {
    throw new CaseError(`base ${STEP_SECTIONS.join("/")} cannot be combined with step sections; move them into a step`);
  }
  if (base.has("error.txt")) throw new CaseError("error.txt cannot be combined with step sections");
  return [...steps]
    .sort(([a], [b]) => a - b)
    .map(([number, unit], index) => {
      if (number !== index + 1) {
        const gap = `found step ${number} without step ${index + 1}`;
        throw new CaseError(`step sections must be numbered contiguously from 1 (${gap})`);
      }
      if (!unit.sections.has("observed.yaml")) throw new CaseError(`step ${number} needs an observed.yaml section`);
      return unit;
    });
}

function sectionName({ step }: Unit, name: string): string {
  return step === "" ? name : `${step}/${name}`;
}

/** The archive with each unit's want.yaml replaced, or added after its observed.yaml or at the end. */
export function withGoldens({ comment, sections }: Txtar, goldens: ReadonlyMap<Unit, string>): string {
  const written = sections.map(({ name, text }) => ({ name, text }));
  const indexOf = (wanted: string): number => written.findIndex(({ name }) => name === wanted);
  for (const [unit, text] of goldens) {
    const name = sectionName(unit, "want.yaml");
    if (indexOf(name) >= 0) written[indexOf(name)] = { name, text };
    else written.splice(indexOf(sectionName(unit, "observed.yaml")) + 1 || written.length, 0, { name, text });
  }
  return comment + written.map(({ name, text }) => `-- ${name} --\n${text}`).join("");
}
