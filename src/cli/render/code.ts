import { existsSync } from "node:fs";
import { dirname } from "node:path";
import type { Files } from "../../kube/source.ts";
import { findModules } from "../../scenario/modules.ts";
import { isWithin } from "../../scenario/paths.ts";
import { findTemplates } from "../../scenario/templates.ts";
import { listFolder, readFolder } from "../disk/read.ts";
import { displayPath, withHome } from "./inputs.ts";

export interface CodeFlags {
  readonly module: readonly string[];
  readonly projectFile?: string;
}

/** The files in those parts of a folder that `choose` picks from its listing. A repository may be too big to read whole. */
function readChosen(folder: string, choose: (listing: Files) => (string | undefined)[]): [string, string][] {
  const paths = listFolder(folder);
  const places = choose(new Map(paths.map((path) => [path, ""]))).filter((place) => place !== undefined);
  const chosen = paths.filter((path) => places.some((place) => isWithin(path, place)));
  return [...readFolder(folder, chosen)].map(([path, text]) => [displayPath(folder, path), text]);
}

/** Reads what Crossplane would find in registries and images: CUE modules, template folders and embedded functions. */
export function readCode(compositionPath: string, composition: string, flags: CodeFlags): Files {
  const beside = dirname(compositionPath);
  const moduleFolders =
    flags.module.length > 0 ? flags.module.map(withHome) : /\bmodule["']?\s*:/.test(composition) ? [beside] : [];
  const modules = moduleFolders.flatMap((folder) => readChosen(folder, findModules));

  const templatePaths = [...composition.matchAll(/dirPath["']?\s*:\s*["']?([^"'\r\n#,}]+)/g)].map(([, path = ""]) =>
    path.trim(),
  );
  const templates = templatePaths.flatMap((path) => {
    const under = (folder: string) => readChosen(folder, (listing) => [findTemplates(path, listing, new Map())]);
    const near = under(beside);
    return near.length > 0 || beside === "." ? near : under(".");
  });

  const project =
    (flags.projectFile && withHome(flags.projectFile)) ?? ["crossplane-project.yaml", "upbound.yaml"].find(existsSync);
  const embedded =
    project === undefined || !existsSync(project)
      ? []
      : readChosen(dirname(project), (listing) =>
          [...listing.keys()].filter((path) => /^functions\/.*tmpl$/.test(path)),
        );
  return new Map([...modules, ...templates, ...embedded]);
}
