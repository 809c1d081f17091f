import { quote } from "../../../kube/go-string.ts";
import { printYaml } from "../../../kube/print-yaml.ts";
import type { Files } from "../../../kube/source.ts";
import { cleanText } from "../../../kube/text.ts";
import type { Evaluator, Languages } from "../../../languages/evaluator.ts";
import { findModules } from "../../../scenario/modules.ts";
import { parseTxtar } from "../../../scenario/txtar.ts";
import type { CaseFile, CaseMode, CaseResult } from "../../test-cases.ts";
import { isPanic } from "../binary.ts";
import { type Build, buildModule } from "../modules.ts";
import { declaredInput } from "../render.ts";
import { prefixOf } from "../sources.ts";
import { summarise } from "../summary.ts";
import { type Fixtures, twoPasses } from "../two-passes.ts";
import { checkCue, checkError, checkGolden } from "./expectations.ts";
import { observedFixtures, sharedFixtures } from "./fixtures.ts";
import { CaseError, readCase, type Unit, withGoldens } from "./sections.ts";

/** Runs a case as `cuefn test` does. */
export async function runCase(
  files: Files,
  { name, file, folder }: CaseFile,
  languages: Languages,
  mode: CaseMode = "default",
): Promise<CaseResult> {
  const evaluator = await languages.load("cue");
  const archiveName = file.slice(`${prefixOf(folder)}tests/`.length);
  try {
    const build = buildModule(evaluator, { files, cueModules: findModules(files) }, folder);
    return judge(cleanText(files.get(file) ?? ""), { evaluator, build, ref: folder || ".", archiveName }, mode);
  } catch (cause) {
    if (!(cause instanceof CaseError) && !isPanic(cause)) throw cause;
    return { status: "FAIL", detail: [`test case ${quote(name)}: ${cause.message}`] };
  }
}

interface Subject {
  readonly evaluator: Evaluator;
  readonly build: Build;
  readonly ref: string;
  readonly archiveName: string;
}

interface UnitResult {
  readonly unit: Unit;
  /** By the expectation that failed, or "render". */
  readonly failures: Readonly<Record<string, string | undefined>>;
  /** The result as want.yaml would hold it. */
  readonly golden?: string;
}

function judge(text: string, subject: Subject, mode: CaseMode): CaseResult {
  const archive = parseTxtar(text);
  const testCase = readCase(archive);
  const fixtures = sharedFixtures(testCase);
  if (testCase.units.some(({ sections }) => sections.get("observed.yaml")?.text)) requireOptIn(subject);
  const results = testCase.units.map((unit) => runUnit(unit, fixtures, subject));
  const failures = describeFailures(archive.comment.trim(), results);
  const goldens = (wanted: (result: UnitResult) => boolean): Map<Unit, string> =>
    new Map(results.flatMap((result) => (result.golden && wanted(result) ? [[result.unit, result.golden]] : [])));

  const seeds = goldens(({ unit }) => !unit.sections.has("want.cue") && !unit.sections.has("want.yaml"));
  if (seeds.size > 0 && mode === "ci") {
    return { status: "FAIL", detail: ["case has no expectations; run it outside CI to seed its want.yaml"] };
  }
  if (seeds.size > 0) {
    const detail = ["seeded want.yaml from the render; check it before you commit it", ...failures];
    return { status: failures.length > 0 ? "FAIL" : "SEED", detail, rewritten: withGoldens(archive, seeds) };
  }
  const drifted = goldens((result) => result.failures["want.yaml"] !== undefined);
  if (drifted.size > 0 && mode === "update") {
    const rewritten = withGoldens(archive, drifted);
    const again = judge(rewritten, subject, "ci");
    if (again.status === "FAIL") return { ...again, rewritten };
    return { status: "UPDATE", detail: ["rewrote want.yaml to match the render"], rewritten };
  }
  return { status: failures.length > 0 ? "FAIL" : "PASS", detail: failures };
}

function requireOptIn({ build: { module, failure }, ref }: Subject): void {
  if (failure) throw new CaseError(`cannot ${failure.stage} module ${quote(ref)}: ${summarise(failure)}`);
  const { observes, error } = declaredInput(module);
  if (error) throw new CaseError(error.message);
  if (observes) return;
  throw new CaseError(
    "it supplies observed.yaml, but the module does not declare out.input.observedResources as a regular field",
  );
}

function runUnit(unit: Unit, fixtures: Fixtures, { build, ref, evaluator, archiveName }: Subject): UnitResult {
  const { sections } = unit;
  const result = twoPasses(build, ref, { ...fixtures, observed: observedFixtures(sections.get("observed.yaml")) });
  const wantError = sections.get("error.txt");
  if (wantError) return { unit, failures: { error: checkError(wantError, result) } };
  if ("error" in result) return { unit, failures: { render: result.error } };
  const document = { resources: result.resources, requirements: result.requirements, status: result.status };
  const golden = printYaml(document);
  const [wantYaml, wantCue] = [sections.get("want.yaml"), sections.get("want.cue")];
  const failures = {
    "want.yaml": wantYaml && checkGolden(wantYaml, golden),
    "want.cue": wantCue && checkCue(wantCue, archiveName, document, evaluator),
  };
  return { unit, failures, golden };
}

function describeFailures(description: string, results: readonly UnitResult[]): string[] {
  const lines = results.flatMap(({ unit: { step }, failures }) =>
    Object.entries(failures).flatMap(([kind, message]) =>
      message === undefined ? [] : `[${step && `step ${step} `}${kind}] ${message.trimEnd()}`.split("\n"),
    ),
  );
  return lines.length > 0 && description ? [...`# ${description}`.split("\n"), ...lines] : lines;
}
