import { isObject, mapValues, objectAt, type Path, valueAt } from "../kube/json.ts";
import { InputError, type SourceDocument } from "../kube/source.ts";
import { DEFAULT_SETTINGS, ROLES } from "./defaults.ts";
import type { Folder } from "./folder.ts";
import { folderOf, inFolder, isDataFile, joinPath, stemOf } from "./paths.ts";
import { foldersUpFrom } from "./places.ts";
import type { Overrides, Role, Settings } from "./scenario.ts";
import { schemaError, settingError } from "./settings-errors.ts";
import { settingsSchema, type WrittenSettings } from "./settings-schema.ts";
import { readTimeline, secondsAt } from "./timeline.ts";

export interface ReadSettings {
  readonly settings: Settings;
  /** The files that `use` names, by role. */
  readonly use: ReadonlyMap<Role, readonly string[]>;
}

export function isSettingsFile(path: string): boolean {
  return /(?:^|[/.])scenario\.(?:ya?ml|json)$/i.test(path);
}

/** Where the settings of one XR's file go, when its folder has other examples. */
export function ownSettingsFile(xr: string): string {
  return inFolder(folderOf(xr), `${stemOf(xr)}.scenario.yaml`);
}

/** The files that hold the settings for an XR's file: its own, then the nearest scenario.yaml. */
export function settingsFilesOf({ listing }: Folder, xr: string): string[] {
  const own = listing.dataFiles(folderOf(xr), `${stemOf(xr)}.scenario`);
  const shared = foldersUpFrom(xr).map((folder) => listing.dataFiles(folder, "scenario"));
  return [...own.slice(0, 1), ...(shared.find((paths) => paths.length > 0)?.slice(0, 1) ?? [])];
}

/** Each key is taken from the first document that has it. */
function overlay([first, second]: readonly SourceDocument[]): SourceDocument | undefined {
  if (!first || !second) return first;
  const owner = ([key]: Path): SourceDocument => (key === undefined || key in first.object ? first : second);
  return {
    file: first.file,
    object: { ...second.object, ...first.object },
    locate: (path) => owner(path).locate(path),
    locateInString: (path, line, column) => owner(path).locateInString(path, line, column),
  };
}

function settingsDocument(folder: Folder, file: string): SourceDocument | undefined {
  const [, other] = folder.listing.dataFiles(folderOf(file), stemOf(file));
  if (other) throw new InputError(`there is also a ${file}; keep one file of settings`, { file: other, line: 1 });
  const { documents, error } = folder.read(file);
  if (error) throw error;
  const [first, second] = documents;
  if (second) throw new InputError("the settings must be one document", second.locate([]));
  if (!first) return undefined;
  if (!isObject(first.value))
    throw new InputError("the settings must be a mapping of keys to values", first.locate([]));
  // A key whose entries were all deleted or commented out is left with null.
  const object = Object.fromEntries(Object.entries(first.value).filter(([, value]) => value !== null));
  return { file, object, locate: first.locate, locateInString: first.locateInString };
}

/** The file or folder of the scenario that a setting names. */
function placeAt(folder: Folder, document: SourceDocument, path: Path): string {
  const written = String(valueAt(document.object, ...path));
  const place = joinPath(folderOf(document.locate(path).file), written);
  const spellings = place === undefined ? [] : [place, place.normalize("NFC"), place.normalize("NFD")];
  const found = spellings.find((spelling) => folder.listing.within(spelling).length > 0);
  if (found !== undefined) return found;
  throw settingError(document, path, `the scenario has no file or folder ${JSON.stringify(written)}`);
}

function readUse(use: WrittenSettings["use"], folder: Folder, document: SourceDocument): ReadSettings["use"] {
  const filesAt = (path: Path): string[] => {
    const place = placeAt(folder, document, path);
    return folder.files.has(place) ? [place] : folder.listing.within(place).filter(isDataFile);
  };
  return new Map(
    ROLES.flatMap((role) => {
      const written = use?.[role];
      if (written === undefined) return [];
      const paths = typeof written === "string" ? [["use", role]] : written.map((_, index) => ["use", role, index]);
      return [[role, [...new Set(paths.flatMap(filesAt))]]];
    }),
  );
}

function interval(document: SourceDocument, key: "pollInterval" | "syncInterval"): number {
  const path = ["controller", key];
  if (valueAt(document.object, ...path) === undefined) return DEFAULT_SETTINGS.controller[key];
  const seconds = secondsAt(document, path);
  if (seconds === 0) throw settingError(document, path, "must be longer than 0s");
  return seconds;
}

/** Reads the settings in these files, if there are any. Throws an InputError on the line of the first fault. */
export function readSettings(folder: Folder, paths: readonly string[]): ReadSettings {
  const document = overlay(paths.flatMap((path) => settingsDocument(folder, path) ?? []));
  if (!document) return { settings: DEFAULT_SETTINGS, use: new Map() };
  const { version } = document.object;
  if (typeof version === "number" && version > 1) {
    const cause = `this scenario is in format version ${version}, and this Fixpoint reads version 1; use a newer Fixpoint`;
    throw settingError(document, [], cause, ["version"]);
  }
  const { data, error } = settingsSchema.safeParse(document.object);
  if (error) throw schemaError(document, error.issues);
  const mounts = mapValues(objectAt(document.object, "mounts") ?? {}, (_, key) =>
    placeAt(folder, document, ["mounts", key]),
  );
  const settings: Settings = {
    crossplane: data.crossplane ?? DEFAULT_SETTINGS.crossplane,
    world: data.world ?? DEFAULT_SETTINGS.world,
    providers: data.providers,
    mounts: new Map(Object.entries(mounts)),
    context: objectAt(document.object, "context") ?? {},
    controller: {
      ...DEFAULT_SETTINGS.controller,
      ...data.controller,
      pollInterval: interval(document, "pollInterval"),
      syncInterval: interval(document, "syncInterval"),
    },
    deny: data.deny ?? [],
    until: data.until === undefined ? undefined : secondsAt(document, ["until"]),
    timeline: readTimeline(data.timeline ?? [], document),
    source: document,
  };
  return { settings, use: readUse(data.use, folder, document) };
}

export function withOverrides(written: Settings, overrides: Overrides): Settings {
  const { world = written.world, crossplane = written.crossplane, providers = written.providers } = overrides;
  if (providers !== "auto-unless-scripted") return { ...written, world, crossplane, providers };
  const scripted = written.timeline.some(({ type }) => type === "provider");
  return { ...written, world, crossplane, providers: written.providers ?? (scripted ? "none" : "auto") };
}
