import { ROLE_NAMES } from "../defaults.ts";
import { isKubeObject } from "../objects.ts";
import { baseName, folderOf, isDataFile } from "../paths.ts";
import type { RoleGiven } from "../scenario.ts";
import type { Loading } from "./loading.ts";
import { isScenarioFolder } from "./objects.ts";

/** A name that a download or an editor has changed, such as `scenario.yaml.txt` or `scenario (1).yaml`. */
const ALMOST_NAMED = new RegExp(
  `^(?:scenario|${Object.values(ROLE_NAMES).join("|")})\\.(?:ya?ml|json)\\.txt$|^scenario(?:s| \\(\\d+\\)| copy)\\.ya?ml$`,
  "i",
);

function filesBeside({ repository, example }: Loading): string[] {
  return repository.folder.listing.within(example.home).filter((path) => folderOf(path) === example.home);
}

/** Warns of files beside the XR that look as if they were meant to have an effect. */
export function warnOfUnused(loading: Loading): void {
  const { repository, index, assigned } = loading;
  for (const file of isScenarioFolder(loading) ? filesBeside(loading) : []) {
    const range = { file, line: 1 };
    if (ALMOST_NAMED.test(baseName(file)))
      assigned.giveFile({
        range,
        role: "none",
        why: "Its name is not quite the one that gives it a role.",
        surprising: true,
      });
    if (!isDataFile(file) || repository.setAside.has(file) || index.byFile.has(file)) continue;
    const text = repository.folder.files.get(file) ?? "";
    if (!/^"?kind"?:/m.test(text)) continue;
    const { objects, error } = repository.folder.scan(file);
    if (error) {
      const why = `It cannot be read: ${error.message}.`;
      assigned.giveFile({ range: error.range ?? range, role: "none", why, surprising: true });
    } else if (objects.some(isKubeObject)) {
      const untyped = objects.filter((object) => !isKubeObject(object));
      assigned.skip(untyped, "It has no apiVersion or no kind.", true);
    }
  }
}

function whyUnused({ repository, index }: Loading, file: string): string {
  const why = repository.setAside.get(file);
  if (why || !isDataFile(file)) return why ?? "Nothing refers to this file.";
  if (index.byFile.has(file)) return "It is another example.";
  const { objects, crds, error } = repository.folder.scan(file);
  if (error) return `It cannot be read: ${error.message}.`;
  if (crds.length > 0) return "The example names none of the kinds that it defines.";
  return objects.some(isKubeObject)
    ? "No step asked for its objects, or nearer ones are used."
    : "It holds no object with an apiVersion and a kind.";
}

/** In a repository of several examples, only the unused files beside the XR are listed. */
export function reportRoles(loading: Loading): RoleGiven[] {
  const { repository, index, assigned } = loading;
  const paths = index.byFile.size > 1 ? filesBeside(loading) : repository.folder.listing.paths;
  return assigned.report(paths, (file) => whyUnused(loading, file));
}
