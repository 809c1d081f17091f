import { languageOfFile } from "../../functions/registry.ts";
import type { Files } from "../../kube/source.ts";
import { findExamples } from "../examples.ts";
import { filesRead } from "../files-read.ts";
import { loadScenario } from "../load.ts";
import { folderOf, isDataFile, isSetAside } from "../paths.ts";
import { foldersUpFrom } from "../places.ts";
import type { Problem } from "../scenario.ts";
import { isSettingsFile } from "../settings.ts";

/** Whether a run could have a use for a file. It could not for `.env`, a kubeconfig or a cloud's key file. */
function couldBeInput(path: string, text: string): boolean {
  if (isSetAside(path)) return false;
  if (!isDataFile(path)) return languageOfFile(path) !== undefined || /(?:^|\/)templates\/|\.jsonl$/.test(path);
  if (isSettingsFile(path) || /(?:^|\/)(?:recorded|schemas)\//.test(path)) return true;
  return /\b(?:apiVersion|kind)\b/.test(text) && !/^"?(?:clusters|users)"?:/m.test(text);
}

/** With no run to go by, these are the files around the example, as long as they fail in the same way. */
function pathsOfProblem(files: Files, { message, range }: Problem, id: string | undefined): string[] {
  const inputs = [...files].filter(([path, text]) => path === range?.file || couldBeInput(path, text));
  const examples = findExamples(files);
  if (examples.length < 2 || id === undefined) return inputs.map(([path]) => path);
  const { xr = id, composition = xr, kind } = examples.find((each) => each.id === id) ?? {};
  const others = new Set(examples.map((each) => each.xr).filter((each) => each !== xr));
  const rest = inputs.filter(([path]) => !others.has(path));
  const folders = [xr, composition].flatMap(foldersUpFrom);
  const namesKind = new RegExp(`\\bkind"?: *["']?${kind?.replace(/\W/g, "")}\\b`);
  // The reader should be able to mend the fault and see a run, so the definitions and the code go along too.
  const isNear = ([path, text]: readonly [string, string]): boolean =>
    path === range?.file ||
    folders.includes(folderOf(path)) ||
    languageOfFile(path) !== undefined ||
    (namesKind.test(text) && /compositeTypeRef|CompositeResourceDefinition/.test(text));
  const near = new Map(rest.filter(isNear));
  const again = loadScenario(near, { example: id });
  return "problem" in again && again.problem.message === message ? [...near.keys()] : rest.map(([path]) => path);
}

/** The paths that give an example's run to someone else, or else the reason why it has none. */
export function neededPaths(files: Files, example: string | undefined): string[] {
  const loaded = loadScenario(files, { example });
  return "problem" in loaded ? pathsOfProblem(files, loaded.problem, example) : filesRead(loaded.scenario);
}
