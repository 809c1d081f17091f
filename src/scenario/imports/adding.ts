import { groupOf, identityOf } from "../../kube/identity.ts";
import { stringAt, valueAt } from "../../kube/json.ts";
import { builtInKind } from "../../kube/kinds.ts";
import { type Files, InputError, type SourceDocument } from "../../kube/source.ts";
import { cleanText } from "../../kube/text.ts";
import { claimKinds, compositeType } from "../claims.ts";
import { composedType } from "../compositions.ts";
import { filesNamed, ROLE_NAMES } from "../defaults.ts";
import { defaultExample, findExamples } from "../examples.ts";
import { loadScenario } from "../load.ts";
import { isComposed, isComposition, isFunction, isKubeObject, isXrd, nameOf, titleOf, typeOf } from "../objects.ts";
import { folderOf, inFolder, isDataFile } from "../paths.ts";
import type { Role, RoleGiven } from "../scenario.ts";
import { neededPaths } from "../sharing/needed-files.ts";
import { PASTED } from "./pasted.ts";
import { type Written, writtenIn } from "./written.ts";

/** The example that pasted objects join. */
interface Destination {
  readonly files: Files;
  readonly paths: readonly string[];
  readonly documents: readonly SourceDocument[];
  readonly xr?: SourceDocument;
  /** Empty if it cannot be loaded. */
  readonly roles: readonly RoleGiven[];
}

function readable(path: string, text = ""): Written[] | undefined {
  try {
    return writtenIn(path, text);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function destinationIn(files: Files, id: string | undefined): Destination {
  const examples = findExamples(files);
  const example = examples.find((each) => each.id === id) ?? defaultExample(examples);
  const paths = neededPaths(files, example?.id);
  const documents = paths
    .filter(isDataFile)
    .flatMap((path) => readable(path, files.get(path)) ?? [])
    .map(({ document }) => document);
  const xr = documents.find(
    (each) => each.file === example?.xr && nameOf(each) === example.name && each.object.kind === example.kind,
  );
  const loaded = loadScenario(files, { example: example?.id });
  return { files, paths, documents, xr, roles: "problem" in loaded ? [] : loaded.scenario.roles };
}

const MACHINERY = ["crossplane", "compositionRef", "compositionSelector", "resourceRefs", "resourceRef"];

/** An object of a custom kind that nothing here names could not be looked up, so it is meant to be run. */
function looksLikeXr({ object }: SourceDocument, { files, paths }: Destination): boolean {
  const identity = identityOf(object);
  const group = groupOf(identity.apiVersion);
  const isMentioned = (word: string): boolean => paths.some((path) => files.get(path)?.includes(word));
  if (builtInKind(identity) || /^[^.]*$|\.(?:k8s|crossplane|upbound)\.io$/.test(group)) return false;
  if (isMentioned(identity.kind) && isMentioned(group)) return false;
  if (MACHINERY.some((key) => valueAt(object, "spec", key) !== undefined)) return true;
  return object.spec !== undefined && valueAt(object, "spec", "forProvider") === undefined;
}

function roleTest(destination: Destination, pasted: readonly SourceDocument[]): (document: SourceDocument) => Role {
  const known = [...destination.documents, ...pasted];
  const claims = claimKinds(known.filter(isXrd));
  const own = destination.xr && compositeType(destination.xr, claims);
  const composed = new Set(known.filter(isComposition).map(composedType));
  const tests: [Role, (document: SourceDocument) => boolean][] = [
    ["composition", isComposition],
    ["xrd", isXrd],
    ["functions", isFunction],
    ["xr", (document) => compositeType(document, claims) === own],
    ["observed", isComposed],
    ["xr", (document) => composed.has(compositeType(document, claims))],
    ["xr", (document) => pasted.length === 1 && pasted[0] === document && looksLikeXr(document, destination)],
  ];
  return (document) => tests.find(([, test]) => test(document))?.[0] ?? "required";
}

/** A file with the role's own name would displace the objects that were given the role by their content. */
function fileFor(
  role: Role,
  { files, roles, documents, xr }: Destination,
  roleOf: (document: SourceDocument) => Role,
): string {
  const home = folderOf(xr?.file ?? "");
  const named =
    roles.find((given) => given.role === role && given.named)?.range.file ??
    filesNamed(files, inFolder(home, ROLE_NAMES[role]))[0];
  const isSortedByContent = documents.some((each) => isKubeObject(each) && roleOf(each) === role);
  return named ?? inFolder(home, isSortedByContent ? PASTED : `${ROLE_NAMES[role]}.yaml`);
}

/** The object that a pasted one takes the place of. */
function rivalOf(pasted: SourceDocument, role: Role, { documents, xr }: Destination): SourceDocument | undefined {
  if (role === "xr") return xr;
  const same = documents.find(
    (each) => titleOf(each) === titleOf(pasted) && typeOf(each.object) === typeOf(pasted.object),
  );
  const isForSameKind = (each: SourceDocument): boolean =>
    isComposition(each) && composedType(each) === composedType(pasted);
  return same ?? (role === "composition" ? documents.find(isForSameKind) : undefined);
}

function withObjects(file: string, raw: string, added: readonly Written[], replaced: ReadonlySet<string>): string {
  const existing = writtenIn(file, raw);
  const kept = existing.filter(({ document }) => !replaced.has(titleOf(document)));
  if (file.endsWith(".json")) {
    const items = [...kept, ...added].map(({ document }) => document.object);
    return `${JSON.stringify(items.length === 1 ? items[0] : { apiVersion: "v1", kind: "List", items }, null, 2)}\n`;
  }
  const before =
    kept.length === existing.length ? [cleanText(raw).replace(/\n?$/, "\n")] : kept.map(({ text }) => text);
  return [...(raw.trim() === "" ? [] : before), ...added.map(({ text }) => text)].join("---\n");
}

/** Whether pasted Compositions came without an XR, and one of them is for the XR of the open example. */
export function composesOpenXr(current: Files, imported: Files, example?: string): boolean {
  const pasted = writtenIn(PASTED, imported.get(PASTED) ?? "").map(({ document }) => document);
  if (!pasted.some(isComposition) || findExamples(imported).length > 0) return false;
  const { xr } = destinationIn(current, example);
  return pasted.some(
    ({ object }) => xr !== undefined && stringAt(object, "spec", "compositeTypeRef", "kind") === xr.object.kind,
  );
}

/**
 * The open files with imported ones added, which replace those of the same path. Pasted objects join one example: each
 * takes the place of its namesake, an XR or Composition that of the example's own, and the rest go beside their like.
 */
export function addToScenario(current: Files, imported: Files, example?: string): Files {
  const pasted = imported.get(PASTED);
  const files = new Map([...current, ...[...imported].filter(([path]) => path !== PASTED)]);
  if (pasted === undefined) return files;
  const written = writtenIn(PASTED, pasted).filter(({ document }) => isKubeObject(document));
  const destination = destinationIn(new Map(files), example);
  const roleOf = roleTest(
    destination,
    written.map(({ document }) => document),
  );
  const moves = written.map((each) => {
    const role = roleOf(each.document);
    const rival = rivalOf(each.document, role, destination);
    return { each, rival, file: rival?.file ?? fileFor(role, destination, roleOf) };
  });
  for (const file of new Set(moves.map((move) => move.file))) {
    const here = moves.filter((move) => move.file === file);
    const replaced = new Set(here.flatMap(({ rival }) => (rival ? titleOf(rival) : [])));
    files.set(
      file,
      withObjects(
        file,
        files.get(file) ?? "",
        here.map(({ each }) => each),
        replaced,
      ),
    );
  }
  return files;
}
