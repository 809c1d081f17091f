import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { LIMITS } from "../../kube/limits.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { decodeFile } from "../../scenario/decode.ts";
import { type ReadFiles, readEntries } from "../../scenario/imports/folder-import.ts";
import { joined, manifestsIn, namedIn } from "../../scenario/imports/in-use.ts";
import { UP_MODELS } from "../../scenario/imports/kcl-models.ts";
import { baseName, folderOf, inFolder, isDataFile } from "../../scenario/paths.ts";
import type { Unread } from "../../scenario/unread.ts";
import { type Listed, listEntries, listFolder } from "./read.ts";

/** No other dot-folder is read. The schemas are found by their module's name, so the links to them are not needed. */
function withUpModels(folder: string, listed: readonly Listed[]): readonly Listed[] {
  const top = realpathSync(folder);
  const models = listed
    .flatMap(({ path }) => (baseName(path) === "upbound.yaml" ? [inFolder(folderOf(path), UP_MODELS)] : []))
    .filter((place) => existsSync(join(top, place, "kcl.mod")) && realpathSync(join(top, place)) === join(top, place))
    .flatMap((place) => listFolder(join(top, place)).map((path) => ({ path: `${place}/${path}` })))
    .filter(({ path }) => /\.k$|\/kcl\.mod$/.test(path));
  const isNeeded = ({ path, refusal }: Listed): boolean => !refusal || baseName(path) !== "model";
  return models.length > 0 ? [...listed.filter(isNeeded), ...models] : listed;
}

function entriesOf(folder: string): Unread[] {
  return withUpModels(folder, listEntries(folder)).map(({ path, refusal }) => ({
    path,
    size: refusal ? 0 : statSync(join(folder, path)).size,
    read: () => readFileSync(join(folder, path)),
    ...(refusal && { refusal }),
  }));
}

/** The files with the CRDs in these files or folders whose kinds they name. The others are not kept in memory. */
export async function withCrds(files: Files, places: readonly string[]): Promise<Files> {
  if (places.length === 0) return files;
  const isNamed = namedIn([...files.values()].filter((text) => !/^kind: *CustomResourceDefinition/m.test(text)));
  const all = new Map(files);
  for (const [index, place] of places.entries()) {
    const isFolder = statSync(place).isDirectory();
    let found = 0;
    for (const path of isFolder ? listFolder(place).filter(isDataFile) : [basename(place)]) {
      const full = join(isFolder ? place : dirname(place), path);
      if (statSync(full).size > LIMITS.fileBytes)
        throw new InputError(`${full} is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB for one file`);
      const crds = manifestsIn(decodeFile(readFileSync(full), full)).filter(({ isCrd }) => isCrd);
      const inUse = crds.filter(isNamed);
      found += crds.length;
      const name = `${basename(resolve(place)).replace(/^\.+/, "")}${index > 0 ? `-${index + 1}` : ""}`;
      if (inUse.length > 0) all.set(`added-crds/${name}/${path}.in-use.yaml`, joined(inUse));
    }
    if (found === 0) throw new InputError(`--crds ${place}: there is no CustomResourceDefinition in it`);
  }
  return all;
}

/** A folder of the user's as Fixpoint runs it: with its Helm charts rendered, and the CRDs of `--crds`. */
export async function readRepository(folder: string, crds: readonly string[] = []): Promise<ReadFiles> {
  const { files, notes } = await readEntries(entriesOf(folder));
  const hasCharts = [...files.keys()].some((path) => baseName(path) === "Chart.yaml");
  const rendered = hasCharts ? await (await import("./helm.ts")).withCharts(folder, files) : files;
  return { files: await withCrds(rendered, crds), notes };
}
