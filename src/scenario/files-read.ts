import { stringAt } from "../kube/json.ts";
import { compareBytes } from "../kube/order.ts";
import type { SourceDocument } from "../kube/source.ts";
import { composedType, pipelineOf } from "./compositions.ts";
import { moduleName } from "./modules.ts";
import { isComposition } from "./objects.ts";
import { filesWithin, foldersAbove } from "./paths.ts";
import { templateFiles } from "./roles/files.ts";
import type { Scenario } from "./scenario.ts";

/** Files that matter only if the text of the files already read mentions one of these words. */
interface Reachable {
  readonly words: readonly string[];
  paths(): readonly string[];
}

function moduleFiles({ files, cueModules, roles }: Scenario, folder: string): string[] {
  const modules = new Set(cueModules);
  const owned = roles
    .filter(({ role }) => role === "module")
    .map(({ range }) => range.file)
    .filter((path) => (foldersAbove(path).find((above) => modules.has(above)) ?? "") === folder);
  const sources = owned.filter((path) => path.endsWith(".cue"));
  return sources.some((path) => files.get(path)?.includes("@embed(")) ? owned : sources;
}

/**
 * The paths that a link must carry for its reader to get the same passes. Of a repository's many Compositions, XRDs and
 * modules, those count whose kind or name is mentioned in a file that counts.
 */
export function filesRead(scenario: Scenario): string[] {
  const { files, settings, compositions, xrds, cueModules, roles } = scenario;
  const sourcesOf = (composition: SourceDocument): string[] => [
    composition.file,
    ...templateFiles([composition], scenario, settings),
  ];
  const applied = settings.timeline.flatMap((event) => (event.type === "apply" ? [event.document] : []));
  const steps = [...compositions, ...applied].flatMap(pipelineOf);
  const wanted = steps.flatMap((step) => stringAt(step, "input", "module")?.split("@")[0] ?? []);
  let waiting: Reachable[] = [
    ...compositions.map((each) => ({ words: composedType(each).split(".", 1), paths: () => sourcesOf(each) })),
    ...xrds.map(({ file, object }) => ({
      words: ["names", "claimNames"].flatMap((key) => stringAt(object, "spec", key, "kind") ?? []),
      paths: () => [file],
    })),
    ...cueModules.map((folder) => {
      const { path } = moduleName(files, folder);
      // A module with another name than any step asks for is part of the error that the reader should see.
      const isAskedFor = cueModules.some((each) => wanted.includes(moduleName(files, each).path));
      return { words: isAskedFor ? [path] : wanted, paths: () => moduleFiles(scenario, folder) };
    }),
  ];
  const isImplied =
    compositions[0] && !roles.some(({ role, range }) => role === "composition" && range.file === compositions[0]?.file);
  const always = roles.filter(
    ({ role, named, range }) =>
      named ||
      !["none", "composition", "xrd", "module", "code"].includes(role) ||
      (role === "code" && isImplied && range.file.endsWith(".hcl")),
  );
  const read = new Set<string>();
  let found = [
    ...always.map(({ range }) => range.file),
    ...[...settings.mounts.values()].flatMap((place) => filesWithin(files, place)),
    ...[
      ...compositions.slice(0, 1),
      ...applied.filter(isComposition),
      ...scenario.required.filter(isComposition),
    ].flatMap(sourcesOf),
  ];
  while (found.length > 0) {
    const fresh = [...new Set(found)].filter((path) => !read.has(path));
    for (const path of fresh) read.add(path);
    const texts = fresh.map((path) => files.get(path) ?? "");
    const reached = new Set(
      waiting.filter(({ words }) => words.some((word) => texts.some((text) => text.includes(word)))),
    );
    waiting = waiting.filter((each) => !reached.has(each));
    found = [...reached].flatMap((each) => each.paths());
  }
  return [...read].sort(compareBytes);
}
