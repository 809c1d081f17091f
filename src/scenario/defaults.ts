import type { Files } from "../kube/source.ts";
import type { Role, Settings } from "./scenario.ts";

export const DEFAULT_SETTINGS: Settings = {
  crossplane: "v2.4",
  world: "cluster",
  mounts: new Map(),
  context: {},
  controller: { realtime: true, responseCache: false, pollInterval: 60, syncInterval: 3600 },
  deny: [],
  timeline: [],
};

export const ROLES = ["xr", "composition", "functions", "xrd", "required", "observed", "credentials"] as const;

/** The file name that gives each role, without its extension. */
export const ROLE_NAMES: Readonly<Record<Role, string>> = {
  xr: "xr",
  composition: "composition",
  functions: "functions",
  xrd: "xrd",
  required: "required-resources",
  observed: "observed-resources",
  credentials: "credentials",
};

/** The files at the top with this name and a YAML or JSON extension. */
export function filesNamed(files: Files, name: string): string[] {
  return [".yaml", ".yml", ".json"].map((extension) => name + extension).filter((path) => files.has(path));
}

/** The file that holds the settings, or would. */
export function settingsFile(files: Files): string {
  return filesNamed(files, "scenario")[0] ?? "scenario.yaml";
}
