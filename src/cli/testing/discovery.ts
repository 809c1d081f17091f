import { join } from "node:path";
import { type CaseFile, findCases } from "../../functions/test-cases.ts";
import type { Files } from "../../kube/source.ts";
import { findModules } from "../../scenario/modules.ts";
import { folderOf, isWithin } from "../../scenario/paths.ts";
import { listFolder, readFolder } from "../disk/read.ts";
import { GOLDEN_ERROR, GOLDEN_OUTPUT } from "./golden.ts";

export type Case = { readonly name: string; readonly folder: string } & (
  | { readonly type: "scenario" }
  | { readonly type: "module"; readonly file: CaseFile; readonly modules: Files }
);

/** The cases of CUE modules, and the scenarios with golden output, under a folder. With neither, it is itself a scenario. */
export function casesUnder(top: string): Case[] {
  const paths = listFolder(top);
  const listing = new Map(paths.map((path) => [path, ""]));
  const caseFiles = findCases(listing);
  const moduleFolders = caseFiles.length > 0 ? findModules(listing) : [];
  const modules = readFolder(
    top,
    paths.filter((path) => moduleFolders.some((folder) => isWithin(path, folder))),
  );
  const isGolden = (path: string): boolean =>
    [GOLDEN_OUTPUT, GOLDEN_ERROR].some((name) => `/${path}`.endsWith(`/${name}`));
  const scenarios = new Set(paths.filter(isGolden).map((path) => join(top, folderOf(folderOf(path)))));
  if (scenarios.size + caseFiles.length === 0) scenarios.add(top);
  return [
    ...caseFiles.map((file): Case => ({ type: "module", name: file.name, folder: top, file, modules })),
    ...[...scenarios].map((folder): Case => ({ type: "scenario", name: folder, folder })),
  ];
}
