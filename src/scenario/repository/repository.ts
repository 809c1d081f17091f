import { identityOf } from "../../kube/identity.ts";
import { stringAt } from "../../kube/json.ts";
import { type Files, InputError, type SourceDocument } from "../../kube/source.ts";
import { chartOf, HELM_NOTE, helmOutput, unrenderedChart } from "../charts.ts";
import { pipelineOf } from "../compositions.ts";
import { type Crd, type Folder, openFolder } from "../folder.ts";
import { findModules } from "../modules.ts";
import { isComposition, isFunction, isKubeObject, isRuntimeConfig, isXrd, nameOf } from "../objects.ts";
import { folderOf, inFolder, isDataFile, isSetAside } from "../paths.ts";
import { ByPlace } from "../places.ts";
import { isPackageFile } from "../project.ts";
import { isSettingsFile, type ReadSettings, readSettings, settingsFilesOf } from "../settings.ts";
import { checkSize } from "../size.ts";
import { directoryOf } from "../step-code.ts";
import { findTemplates } from "../templates.ts";
import { isPlaceholder, isUnreadable, standIns } from "./documents.ts";
import { fragmentsNamedBy, isExpectation, isTooling, moduleFinder } from "./set-aside.ts";

/** An index of the documents in a set of files. Each is parsed once, however many examples use it. */
export class Repository {
  readonly folder: Folder;
  readonly modules: readonly string[];
  readonly moduleOf: (path: string) => string | undefined;
  /** By the kind that they compose. */
  readonly compositions = new ByPlace<SourceDocument>();
  /** By the kind of their XR, and of their claim. */
  readonly xrds = new ByPlace<SourceDocument>();
  /** Functions and their runtime configs, by `Kind name`. */
  readonly functions = new ByPlace<SourceDocument>();
  /** By the kind that they define, and by their own name. */
  readonly crds = new ByPlace<Crd>();
  readonly packages: SourceDocument[] = [];
  /** Every other object, XRs among them. */
  readonly objects: SourceDocument[] = [];
  readonly objectsByKind = new ByPlace<SourceDocument>();
  /** Why a file's documents are not in the index. */
  readonly setAside = new Map<string, string>();
  private readonly settings = new Map<string, ReadSettings | InputError>();

  constructor(files: Files) {
    checkSize(files);
    this.folder = openFolder(files);
    this.modules = findModules(files);
    this.moduleOf = moduleFinder(this.folder, this.modules);
    const paths = this.folder.listing.paths.filter((path) => isDataFile(path) && this.isInput(path));
    const documents = paths.flatMap((path) => this.documentsIn(path));
    for (const document of documents) this.setAsidePartsOf(document);
    for (const document of documents) if (!this.setAside.has(document.file)) this.add(document);
  }

  /** The settings for an XR in this file, or why they cannot be read. */
  settingsFor(file: string): ReadSettings | InputError {
    const paths = settingsFilesOf(this.folder, file);
    const key = paths.join("\n");
    let read = this.settings.get(key);
    try {
      read ??= readSettings(this.folder, paths);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      read = error;
    }
    this.settings.set(key, read);
    return read;
  }

  private isInput(path: string): boolean {
    const { files } = this.folder;
    const chart = chartOf(path, files);
    const why = isSetAside(path)
      ? "Dot-names and expected output are never read as input."
      : chart !== undefined && files.has(helmOutput(chart, HELM_NOTE))
        ? "It is a Helm template, and what helm made of it is used."
        : this.moduleOf(path) !== undefined
          ? "It is part of a CUE module."
          : undefined;
    if (why) this.setAside.set(path, why);
    return !why && !isSettingsFile(path) && !/(?:^|\/)(?:recorded|schemas)\/.*\.json$/.test(path);
  }

  private documentsIn(file: string): readonly SourceDocument[] {
    const text = this.folder.files.get(file) ?? "";
    if (!/kind["']?\s*:|patches/.test(text)) return [];
    const chart = chartOf(file, this.folder.files);
    if (chart !== undefined && text.includes("{{")) {
      const line = text.slice(0, text.indexOf("{{")).split("\n").length;
      return standIns(file, text, new InputError(unrenderedChart(chart, this.folder.files), { file, line }));
    }
    const { objects, crds, error } = this.folder.scan(file);
    for (const crd of crds) for (const key of [crd.kind, crd.name]) this.crds.add(key, crd);
    return error ? standIns(file, text, error) : objects;
  }

  /** Templates, patches and assertions can look like manifests. */
  private setAsidePartsOf(document: SourceDocument): void {
    for (const file of fragmentsNamedBy(document))
      this.setAside.set(file, `${document.file} uses it as a patch or an assertion.`);
    for (const path of isComposition(document) ? pipelineOf(document).flatMap((step) => directoryOf(step) ?? []) : []) {
      const read = this.settingsFor(document.file);
      const mounts = read instanceof InputError ? new Map() : read.settings.mounts;
      const place = findTemplates(path, this.folder.files, mounts, document.file);
      for (const file of place ? this.folder.listing.within(place) : [])
        if (folderOf(file) !== folderOf(document.file) || file === place)
          this.setAside.set(file, "A step reads it as a template.");
    }
  }

  /** A kind that a chart fills in could be any that its values name. */
  private kindsFor(kind: string | undefined, { file }: SourceDocument): Iterable<string> {
    if (!isPlaceholder(kind)) return kind ? [kind] : [];
    const chart = chartOf(file, this.folder.files);
    const values = chart === undefined ? [] : this.folder.listing.within(inFolder(chart, "values.yaml"));
    return values.flatMap((path) => [...this.folder.words(path)]);
  }

  private add(document: SourceDocument): void {
    const { object } = document;
    const { kind } = identityOf(object);
    if (isComposition(document)) {
      const composed = stringAt(object, "spec", "compositeTypeRef", "kind");
      if (isExpectation(document.file)) return;
      for (const key of this.kindsFor(composed, document)) this.compositions.add(key, document);
    } else if (isXrd(document)) {
      const kinds = ["names", "claimNames"].map((key) => stringAt(object, "spec", key, "kind"));
      for (const key of new Set(kinds.flatMap((each) => [...this.kindsFor(each, document)])))
        this.xrds.add(key, document);
    } else if (isFunction(document) || isRuntimeConfig(document)) {
      if (!isUnreadable(document)) this.functions.add(`${kind} ${nameOf(document)}`, document);
    } else if (isPackageFile(document)) this.packages.push(document);
    else if (isKubeObject(document) && !isTooling(document)) {
      this.objects.push(document);
      this.objectsByKind.add(kind, document);
    }
  }
}

let last: { readonly files: Files; readonly repository: Repository } | undefined;

/** Throws an InputError for files that are past the limits. */
export function openRepository(files: Files): Repository {
  if (last?.files !== files || files.size !== last.repository.folder.files.size)
    last = { files, repository: new Repository(files) };
  return last.repository;
}
