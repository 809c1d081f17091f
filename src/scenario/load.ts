import { jsonEqual, listAt } from "../kube/json.ts";
import { type Files, InputError, type SourceDocument } from "../kube/source.ts";
import { Claims, claimKinds } from "./claims.ts";
import { checkPipeline, composedType } from "./compositions.ts";
import { ROLES } from "./defaults.ts";
import { type Found, type Index, indexOf, searchFor, settingsAnchor } from "./examples.ts";
import { refuseUnrendered } from "./foreign-syntax.ts";
import { impliedComposition, loneCode } from "./implied-composition.ts";
import { isComposition, isFunction, isOperation, titleOf, typeOf } from "./objects.ts";
import { folderOf } from "./paths.ts";
import { foldersUpFrom } from "./places.ts";
import { type Loaded, orProblem } from "./problem.ts";
import { chooseExample } from "./repository/choice.ts";
import { readable } from "./repository/documents.ts";
import { xrdFor } from "./repository/selection.ts";
import { asPipeline } from "./resources-mode.ts";
import { AssignedRoles } from "./roles/assigned.ts";
import { filesAt, jsonFilesNear, modulesNear, readSchema } from "./roles/code.ts";
import { checkCompositions, missingComposition, ownCompositions } from "./roles/compositions.ts";
import { chooseFunctions, type OwnedStep } from "./roles/functions.ts";
import { appliedBy, type Loading } from "./roles/loading.ts";
import { filesFor, type Named, namedRole, requireName } from "./roles/named.ts";
import { chooseObjects, crdsInUse, credentialsElsewhere, objectsElsewhere, ownObserved } from "./roles/objects.ts";
import { Reach } from "./roles/reach.ts";
import { sharedRole } from "./roles/shared.ts";
import { reportRoles, warnOfUnused } from "./roles/unused.ts";
import type { Overrides, Role, Scenario } from "./scenario.ts";
import { asWritten, withName } from "./server-fields.ts";
import { ownSettingsFile, settingsFilesOf, withOverrides } from "./settings.ts";
import { unreadFault } from "./unread.ts";

/** Reads the example's settings, and the roles that they and the usual file names fill. */
function startLoading(index: Index, example: Found, overrides: Overrides): Loading {
  const { repository } = index;
  const { folder } = repository;
  const read = repository.settingsFor(settingsAnchor(example));
  if (read instanceof InputError) throw read;
  if (example.fault) throw example.fault;
  const assigned = new AssignedRoles();
  const settingsFiles = settingsFilesOf(folder, settingsAnchor(example));
  assigned.giveFiles(settingsFiles, "settings", "It is the nearest file of settings.");
  // A folder with an xr.yaml keeps its timeline and its objects for that XR.
  const isTaken = (place: string): boolean =>
    filesFor(folder, place, "xr").length > 0 && !(example.named && place === example.home);
  const script = read.settings.source?.locate(["timeline"]).file;
  const isBorrowed = script !== undefined && script !== ownSettingsFile(example.file) && isTaken(folderOf(script));
  const settings = withOverrides(
    { ...read.settings, ...(isBorrowed && { timeline: [], until: undefined }) },
    overrides,
  );
  const above = foldersUpFrom(example.file).filter((place) => place !== example.home && !isTaken(place));
  const named = new Map<Role, Named>();
  const filled = new Set<Role>();
  for (const role of ROLES.filter((each) => each !== "xr")) {
    const own = namedRole(folder, role, read.use, [example.home]);
    const given = own ?? sharedRole(folder, role, read.use, { above, assigned });
    if (own) filled.add(role);
    if (given) named.set(role, given);
  }
  const loading = {
    ...searchFor(index, example, read.use),
    index,
    example,
    settings,
    named,
    filled,
    assigned,
    warnings: [],
  };
  const observed = named.get("observed");
  if (observed && !read.use.has("observed") && index.examples.length > 1) {
    const documents = ownObserved(loading, observed.documents);
    if (documents.length > 0) named.set("observed", { ...observed, documents });
    else named.delete("observed");
  }
  for (const [role, given] of named)
    if (role !== "composition" && role !== "functions") assigned.giveNamed(role, given);
  return loading;
}

function withoutRepeats({ example, settings, assigned }: Loading): SourceDocument[] {
  const seen = new Map<string, SourceDocument>();
  for (const xr of example.documents) {
    refuseUnrendered(xr);
    if (settings.world === "render") continue;
    requireName(withName(xr));
    const first = seen.get(titleOf(xr));
    if (first && !jsonEqual(first.object, xr.object)) {
      const { file, line } = first.locate([]);
      throw new InputError(
        `${titleOf(xr)} is also written, differently, at ${file}:${line}; remove or rename one`,
        xr.locate([]),
      );
    }
    seen.set(titleOf(xr), xr);
  }
  assigned.give(example.documents, "xr", example.named ?? "It is what this example runs.", example.named !== undefined);
  return assigned.distinct(example.documents);
}

/** `crossplane render` needs no names. */
function inWorld({ settings }: Loading, documents: readonly SourceDocument[]): readonly SourceDocument[] {
  return settings.world === "render" ? documents : documents.map(withName);
}

/** With an XR and no Composition, a module or loose code files run as a pipeline of one step. */
function impliedFor(loading: Loading, xr: SourceDocument): SourceDocument[] {
  const { repository, settings, named, assigned } = loading;
  const comesLater = appliedBy(settings).some(
    (each) => isComposition(each) && composedType(each) === typeOf(xr.object),
  );
  if (comesLater && settings.world === "cluster") return [];
  const code = loneCode(repository.folder, repository.modules, xr.file);
  if (!code) throw missingComposition(loading, xr);
  assigned.giveFiles(code.files, "code", `With no Composition, these files run as ${code.function}.`);
  return [impliedComposition(code, xr, named.get("functions")?.documents.filter(isFunction) ?? [])];
}

/** The example's own XRs, with their XRDs and Compositions. */
function ownDocuments(loading: Loading) {
  const { example, named, assigned } = loading;
  const all = inWorld(loading, withoutRepeats(loading));
  const written = all.filter((each) => !isOperation(each));
  const chosen = ownCompositions(loading, written);
  const nearest = written.flatMap((xr) => xrdFor(loading, xr, example.composition) ?? []).map(readable);
  assigned.give(nearest, "xrd", "It is the nearest XRD for the XR's kind.");
  const xrds = assigned.distinct([...(named.get("xrd")?.documents ?? []), ...nearest]);
  const claims = new Claims(claimKinds(xrds));
  const xrs = written.map((xr) => claims.toXr(xr));
  const real = checkCompositions(loading, { xrs, xrds, own: chosen.map(asPipeline) });
  const implied = real.length === 0 && xrs[0] ? impliedFor(loading, xrs[0]) : [];
  const operations = all.filter(isOperation);
  for (const operation of operations) checkPipeline(operation, "cluster");
  return { xrs, operations, xrds, compositions: [...real, ...implied], implied };
}

/** The folders that a Function's `--default-source` flag names. */
function defaultSources(functions: readonly SourceDocument[]): string[] {
  const containers = functions.flatMap(({ object }) =>
    listAt(object, "spec", "deploymentTemplate", "spec", "template", "spec", "containers"),
  );
  const flags = containers.map((container) => listAt(container, "args").join(" "));
  return flags.flatMap((each) => /--default-source[= ](\S+)/.exec(each)?.[1] ?? []);
}

/** Everything of a scenario but its roles, which take longer to list than to give. */
export function assemble(files: Files, overrides: Overrides): { scenario: Omit<Scenario, "roles">; loading: Loading } {
  const index = indexOf(files);
  const loading = startLoading(index, chooseExample(index, overrides.example), overrides);
  const { repository, example, settings, named, assigned, warnings } = loading;
  const { implied, ...own } = ownDocuments(loading);
  const near = own.compositions[0]?.file ?? example.file;
  const { required, ...state } = chooseObjects(loading);
  const observed = inWorld(loading, state.observed);
  if (settings.world === "cluster")
    for (const document of [...own.compositions, ...observed, ...required]) requireName(document);

  const cueModules = modulesNear(loading, near);
  const reach = new Reach(loading, own, cueModules);
  const later = [...appliedBy(settings), ...required.filter(isComposition)];
  for (const document of [...own.compositions, ...own.operations, ...later]) reach.add(document);
  const mounted = [...settings.mounts.keys()].flatMap((path) => filesAt(loading, path, near));
  const inCluster = [...observed, ...required].filter(({ object }) => object.kind !== "CustomResourceDefinition");
  const recorded = jsonFilesNear(loading, "recorded");
  assigned.giveFiles(recorded, "recorded", "It holds the recorded responses of a function.");
  reach.mentions.add([...[...example.documents, ...inCluster].map(({ file }) => file), ...mounted, ...recorded]);
  reach.mentions.add(settingsFilesOf(repository.folder, settingsAnchor(example)));
  reach.mentions.add(implied.length > 0 ? assigned.paths() : []);
  reach.follow();

  const isOwn = ({ owner }: OwnedStep): boolean =>
    !implied.includes(owner) && (!reach.compositions.includes(owner) || folderOf(owner.file) === example.home);
  const functions = chooseFunctions(loading, reach.steps, isOwn);
  reach.mentions.add(
    defaultSources([...functions.functions, ...required]).flatMap((path) => filesAt(loading, path, near)),
  );
  const elsewhere = objectsElsewhere(loading, reach.mentions, near);
  const credentials = named.get("credentials")?.documents ?? [];
  const schemaFiles = jsonFilesNear(loading, "schemas");
  const needsSchemas = example.named !== undefined || reach.mentions.matches(/schema/i);
  assigned.giveFiles(needsSchemas ? schemaFiles : [], "schema", "It is a JSON file in schemas/.");
  for (const path of assigned.paths()) {
    const unread = unreadFault(path, repository.folder.files.get(path) ?? "");
    if (unread) throw unread;
  }
  warnOfUnused(loading);

  // `crossplane render` hands objects on exactly as they are written. A cluster keeps its own books.
  const stored = (documents: readonly SourceDocument[]): readonly SourceDocument[] =>
    settings.world === "render" ? documents : documents.map(asWritten);
  const scenario = {
    files: repository.folder.files,
    settings,
    xrs: stored([...own.xrs, ...own.operations]),
    compositions: stored([...own.compositions, ...reach.compositions]),
    ...functions,
    xrds: stored([...own.xrds, ...reach.xrds]),
    required: stored([...required, ...crdsInUse(loading, reach.mentions, required)]),
    observed: stored(observed),
    credentials: stored([...credentials, ...credentialsElsewhere(loading, reach.steps, [...credentials, ...required])]),
    schemas: needsSchemas ? schemaFiles.map((path) => readSchema(repository.folder, path)) : [],
    cueModules,
    elsewhere: elsewhere.map(stored),
    warnings,
  };
  return { scenario, loading };
}

/** Loads one example. A document that is unchanged since the last call is not parsed again, and is the same object. */
export function loadScenario(files: Files, overrides: Overrides = {}): Loaded {
  return orProblem(() => {
    const { scenario, loading } = assemble(files, overrides);
    return { ...scenario, roles: reportRoles(loading) };
  });
}
