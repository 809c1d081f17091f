import { quote } from "../../kube/go-string.ts";
import { findModule, localModules, type ModuleFiles } from "./sources.ts";

/** `error` is upstream's wording, and `advice` ours. */
type Resolved = { readonly folder: string } | { readonly error: string; readonly advice: string };

const NUMBER = "(?:0|[1-9]\\d*)";
const FULL_VERSION = new RegExp(`^(v${NUMBER})\\.${NUMBER}\\.${NUMBER}(?:-[0-9A-Za-z.-]+)?$`);

/** Finds the folder that stands in for the registry's copy of `path@vX.Y.Z`. */
export function resolveReference(scenario: ModuleFiles, ref: string): Resolved {
  const at = ref.indexOf("@");
  const [path, version] = at < 0 ? [ref, undefined] : [ref.slice(0, at), ref.slice(at + 1)];
  const major = FULL_VERSION.exec(version ?? "")?.[1];
  const cannotLoad = `cannot load module ${quote(ref)}`;
  if (major === undefined) {
    const rule = "fetching over OCI needs a full version like path@v0.1.0";
    const exception = "a major-only ref like path@v0 works only with --dir";
    return {
      error: `${cannotLoad}: invalid module reference ${quote(ref)}: ${rule}; ${exception}: ${versionFault(ref, version)}`,
      advice: `cuefn needs the module's full version, such as ${path}@v0.1.0.`,
    };
  }
  const modules = localModules(scenario);
  const found = findModule(modules, path, major);
  if (found) return { folder: found.folder };
  const others = modules.length > 0 ? ` It has ${modules.map((module) => module.path).join(", ")}.` : "";
  return {
    error: `${cannotLoad}: module ${quote(ref)} not found in registry: module ${ref}: module not found`,
    advice: `The scenario has no CUE module ${path}.${others} Add a folder whose cue.mod/module.cue says module: ${quote(`${path}@${major}`)}.`,
  };
}

function versionFault(ref: string, version: string | undefined): string {
  if (!version) return `invalid module path@version ${quote(ref)}`;
  return `module version in ${quote(ref)} is not canonical`;
}

const DIGEST_LENGTHS = new Map([
  ["sha256", 64],
  ["sha384", 96],
  ["sha512", 128],
]);

/** Why `expectedDigest` is no OCI digest. A well-formed one is taken on trust, since a folder has no manifest. */
export function digestFault(digest: string): string | undefined {
  const [, algorithm = "", encoded] = /^([a-z0-9]+(?:[.+_-][a-z0-9]+)*):([a-zA-Z0-9=_-]+)$/.exec(digest) ?? [];
  if (encoded === undefined) return "invalid checksum digest format";
  if (!DIGEST_LENGTHS.has(algorithm)) return "unsupported digest algorithm";
  if (encoded.length !== DIGEST_LENGTHS.get(algorithm)) return "invalid checksum digest length";
  return /^[0-9a-f]+$/.test(encoded) ? undefined : "invalid checksum digest format";
}
