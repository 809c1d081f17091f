import { compareBytes } from "../kube/order.ts";
import type { Files } from "../kube/source.ts";
import { findModules } from "../scenario/modules.ts";
import { BUILT_INS } from "./registry.ts";

/** A test case in a function's own format. */
export interface CaseFile {
  /** The function whose `runCase` runs it. */
  readonly builtIn: string;
  /** What `--run` matches. */
  readonly name: string;
  readonly file: string;
  /** The module's folder. */
  readonly folder: string;
}

export interface CaseResult {
  /** FAIL and SEED both make a run fail. */
  readonly status: "PASS" | "FAIL" | "SEED" | "UPDATE";
  /** The lines to print under the case's name. */
  readonly detail: readonly string[];
  /** The file's new text. A case can be rewritten and still fail. */
  readonly rewritten?: string;
}

/** `update` rewrites goldens that drifted. `ci` writes nothing, and fails a case that expects nothing. */
export type CaseMode = "default" | "update" | "ci";

/** The cases of every module among the files, in byte order. */
export function findCases(files: Files): CaseFile[] {
  const folders = new Set(findModules(files));
  return [...files.keys()].sort(compareBytes).flatMap((file) =>
    BUILT_INS.flatMap(({ name: builtIn, caseFiles }) => {
      const { folder = "", name } = caseFiles?.exec(file)?.groups ?? {};
      return name !== undefined && folders.has(folder) ? [{ builtIn, name, file, folder }] : [];
    }),
  );
}
