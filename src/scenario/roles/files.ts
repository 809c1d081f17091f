import { isObject, type JsonObject } from "../../kube/json.ts";
import { compareBytes } from "../../kube/order.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import { pipelineOf } from "../compositions.ts";
import { filesNamed } from "../defaults.ts";
import type { Folder } from "../folder.ts";
import { isComposition, isKubeObject } from "../objects.ts";
import { baseName, filesWithin, foldersAbove, isDataFile, isSetAside } from "../paths.ts";
import type { RoleGiven, Settings } from "../scenario.ts";
import { templatesOf } from "../templates.ts";
import type { Ledger } from "./ledger.ts";

/** What is left to sort by content, once whole files have been given their roles. */
export interface Loose {
  readonly documents: readonly SourceDocument[];
  /** Why each YAML or JSON file that has no role could not be read. */
  readonly unreadable: readonly InputError[];
  readonly schemas: readonly JsonObject[];
}

/** A module at the top shares its folder with the scenario, so it owns only CUE files and those that they embed. */
function moduleTest(folder: Folder, modules: readonly string[]): (path: string) => boolean {
  const folders = new Set(modules);
  const embeds = folders.has("")
    ? [...folder.files].filter(([path, text]) => path.endsWith(".cue") && text.includes("@embed("))
    : [];
  const attributes = embeds.flatMap(([, text]) => text.match(/@embed\(.*/g) ?? []).join("\n");
  const isEmbedded = (path: string): boolean =>
    attributes.includes(baseName(path)) ||
    foldersAbove(path).some((above) => attributes.includes(`${baseName(above)}/`));
  return (path) =>
    foldersAbove(path).some((above) => folders.has(above)) ||
    (folders.has("") && (path.endsWith(".cue") || path.startsWith("cue.mod/") || isEmbedded(path)));
}

export function readSchema(folder: Folder, file: string): JsonObject {
  const { documents, error } = folder.read(file);
  if (error) throw error;
  const value = documents[0]?.value;
  if (isObject(value)) return value;
  throw new InputError("a schema must be an OpenAPI v3 document, which is a JSON object", { file, line: 1 });
}

/** The paths of the templates that these Compositions' steps refer to. */
export function templateFiles(
  compositions: readonly SourceDocument[],
  folder: Pick<Folder, "files">,
  { mounts }: Settings,
): Set<string> {
  const places = new Set(compositions.flatMap(pipelineOf).map((step) => templatesOf(step, folder.files, mounts)));
  return new Set([...places].flatMap((place) => (place === undefined ? [] : filesWithin(folder.files, place))));
}

/** Gives roles to the files whose path decides it, and reads the rest. */
export function sortFiles(
  folder: Folder,
  { settings, modules, named }: { settings: Settings; modules: readonly string[]; named: readonly SourceDocument[] },
  ledger: Ledger,
): Loose {
  const give = (file: string, role: RoleGiven["role"], why: string): void =>
    ledger.giveFile({ range: { file, line: 1 }, role, why });
  const namedFiles = new Set(named.map(({ file }) => file));
  const isInModule = moduleTest(folder, modules);
  const schemas: JsonObject[] = [];
  for (const path of filesNamed(folder.files, "scenario")) give(path, "settings", `The file is named ${path}.`);
  const paths = [...folder.files.keys()].sort(compareBytes);
  for (const path of paths.filter((each) => !namedFiles.has(each) && !ledger.hasFile(each))) {
    if (/^recorded\/[^/]+\.json$/.test(path)) give(path, "recorded", "It holds the recorded responses of a function.");
    else if (isInModule(path)) give(path, "module", "It is part of a CUE module.");
    else if (/^schemas\/.*\.json$/.test(path) && !isSetAside(path)) {
      schemas.push(readSchema(folder, path));
      give(path, "schema", "It is a JSON file in schemas/.");
    }
  }
  const candidates = paths.filter(
    (path) => namedFiles.has(path) || (isDataFile(path) && !isSetAside(path) && !ledger.hasFile(path)),
  );
  const applied = settings.timeline.flatMap((event) => (event.type === "apply" ? [event.document] : []));
  const compositions = [...candidates.flatMap((path) => folder.read(path).objects), ...applied].filter(isComposition);
  const templates = templateFiles(compositions, folder, settings);
  for (const path of templates) if (!namedFiles.has(path)) give(path, "code", "A step reads it as a template.");
  for (const path of paths.filter(isSetAside))
    give(path, "none", "Dot-names and expected output are never read as input.");
  const sorted = candidates.filter((path) => namedFiles.has(path) || !templates.has(path));
  return { ...readLoose(folder, sorted, ledger), schemas };
}

function readLoose(folder: Folder, paths: readonly string[], ledger: Ledger): Omit<Loose, "schemas"> {
  const unreadable: InputError[] = [];
  const documents = paths.flatMap((file) => {
    const { objects, error } = folder.read(file);
    const range = error?.range ?? { file, line: 1 };
    if (error) {
      unreadable.push(error);
      const surprising = !file.includes("/") && /^"?kind"?:/m.test(folder.files.get(file) ?? "");
      ledger.giveFile({
        range,
        role: "none",
        why: `It cannot be read: ${error.message}.`,
        ...(surprising && { surprising }),
      });
    } else if (!objects.some(isKubeObject)) {
      ledger.giveFile({ range, role: "none", why: "It holds no object with an apiVersion and a kind." });
    } else {
      const untyped = objects.filter((object) => !isKubeObject(object));
      ledger.pass(untyped, "It has no apiVersion or no kind.", !file.includes("/"));
    }
    return ledger.open(objects.filter(isKubeObject));
  });
  return { documents, unreadable };
}
