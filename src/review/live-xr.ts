import { uidOf } from "../kube/metadata.ts";
import { isCrd } from "../kube/schema/definition.ts";
import type { Files, SourceDocument } from "../kube/source.ts";
import { indexOf } from "../scenario/examples.ts";
import { titleOf } from "../scenario/objects.ts";
import type { Scenario } from "../scenario/scenario.ts";

/** Where a captured XR is put among a repository's files, to find its Composition as any example would. */
export const LIVE_XR = "captured-xr/xr.yaml";

/** Only an API server gives an object a UID, so these files came from a cluster. */
export function isCapture(files: Files): boolean {
  const xrs = indexOf(files).examples.flatMap(({ documents }) => documents);
  return xrs.length > 0 && xrs.every(({ object }) => uidOf(object) !== "");
}

function replaced(old: readonly SourceDocument[], now: readonly SourceDocument[]): SourceDocument[] {
  const titles = new Set(now.map(titleOf));
  return [...now, ...old.filter((each) => !titles.has(titleOf(each)))];
}

/** The captured cluster with the repository's definitions applied to it. The repository's sample objects stay out. */
export function withDefinitions(captured: Scenario, repository: Scenario): Scenario {
  const crds = repository.required.filter(({ object }) => isCrd(object));
  return {
    ...captured,
    files: new Map([...captured.files, ...repository.files]),
    settings: { ...captured.settings, mounts: repository.settings.mounts },
    cueModules: repository.cueModules,
    compositions: replaced(captured.compositions, repository.compositions),
    xrds: replaced(captured.xrds, repository.xrds),
    functions: replaced(captured.functions, repository.functions),
    listsAllFunctions: captured.listsAllFunctions && repository.listsAllFunctions,
    required: replaced(captured.required, crds),
  };
}
