import { join } from "node:path";
import { findModules } from "../../scenario/modules.ts";
import { folderOf } from "../../scenario/paths.ts";
import { listFolder } from "../disk/read.ts";
import { GOLDEN_ERROR, GOLDEN_OUTPUT } from "./golden.ts";

export interface Suite {
  readonly type: "scenario" | "module";
  readonly folder: string;
}

/** The scenarios with golden output, and the CUE modules with cases, under a folder. With neither, it is itself a scenario. */
export function findSuites(top: string): Suite[] {
  const paths = listFolder(top);
  const isGolden = (path: string): boolean =>
    [GOLDEN_OUTPUT, GOLDEN_ERROR].some((name) => `/${path}`.endsWith(`/${name}`));
  const scenarios = new Set(paths.filter(isGolden).map((path) => folderOf(folderOf(path))));
  const withCases = new Set(
    paths.filter((path) => /(^|\/)tests\/[^/]+\.txtar$/.test(path)).map((path) => folderOf(folderOf(path))),
  );
  const modules = findModules(new Map(paths.map((path) => [path, ""]))).filter((folder) => withCases.has(folder));
  const suites = [
    ...modules.map((folder): Suite => ({ type: "module", folder: join(top, folder) })),
    ...[...scenarios].map((folder): Suite => ({ type: "scenario", folder: join(top, folder) })),
  ];
  return suites.length > 0 ? suites : [{ type: "scenario", folder: top }];
}
