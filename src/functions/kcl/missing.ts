import { shellWord } from "../../kube/shell.ts";
import { InputError, type SourceRange } from "../../kube/source.ts";
import type { KclReference, KclSource } from "../../scenario/kcl-modules.ts";

const NOWHERE = "is neither among these files nor in the KCL module cache, and Fixpoint downloads nothing";

/** `kcl mod add` fills the cache, and works only within a module. */
function download({ add }: KclReference): string {
  return `To get it:\n  (cd "$(mktemp -d)" && kcl mod init && kcl mod add ${add.map(shellWord).join(" ")})`;
}

export function missingSource(source: string, parsed: KclSource, range: SourceRange): InputError {
  if (parsed.type === "remote" && !parsed.address.endsWith(".k")) {
    return new InputError(`the KCL module ${source.trim()} ${NOWHERE}. ${download(parsed.reference)}`, range);
  }
  const advice = "Add it, or name its folder under `mounts` in scenario.yaml";
  return new InputError(`the KCL source ${source.trim()} is not among these files. ${advice}`, range);
}

/** `folder` is that of the scenario's kcl.mod that asks for it, if one does. */
export function missingDependency(wanted: KclReference, folder: string | undefined, range: SourceRange): InputError {
  const { alias, version, path } = wanted;
  if (path !== undefined) {
    const advice =
      alias === "models"
        ? "A project's build generates it: run `up project build` or `crossplane project build`"
        : "Add that folder";
    return new InputError(`the KCL dependency ${alias} is at ${path}, where these files have no KCL. ${advice}`, range);
  }
  const command =
    folder === undefined ? download(wanted) : `To get it:\n  (cd ${shellWord(`./${folder}`)} && kcl mod update)`;
  return new InputError(`the KCL dependency ${[alias, version ?? []].flat().join(" ")} ${NOWHERE}. ${command}`, range);
}
