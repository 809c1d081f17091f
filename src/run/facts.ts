import { PROFILES } from "../crossplane/profile.ts";
import type { Facts } from "../explain/evidence.ts";
import { builtInByPackage, installedAs, packageOf } from "../functions/recognition.ts";
import type { Files } from "../kube/source.ts";
import { openApiSchemas } from "../worlds/openapi.ts";
import type { Played } from "./play.ts";

export function factsOf(files: Files, { scenario, trace }: Played): Facts {
  const { servesRequiredResources, tracksDependencies } = PROFILES[trace.crossplane];
  return {
    files,
    scenario,
    trace,
    servesRequiredResources,
    tracksDependencies,
    openApiSchema: openApiSchemas(scenario.schemas),
    forkOf({ functionRef, builtIn }) {
      const installed = builtIn === undefined ? undefined : installedAs(scenario, functionRef);
      if (!installed || builtInByPackage(installed.object)) return undefined;
      return { name: packageOf(installed.object).name, range: installed.locate(["spec", "package"]) };
    },
    releasesOf({ functionRef, builtIn }) {
      const installed = builtIn === undefined ? undefined : installedAs(scenario, functionRef);
      const modelled = installed && builtInByPackage(installed.object)?.package.split(":")[1];
      const pinned = installed && packageOf(installed.object).tag;
      return installed && modelled && pinned
        ? { modelled, pinned, range: installed.locate(["spec", "package"]) }
        : undefined;
    },
  };
}
