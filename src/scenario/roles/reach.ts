import { groupOf, identityOf } from "../../kube/identity.ts";
import { stringAt } from "../../kube/json.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { composedType, definedType, modeError, pipelineOf } from "../compositions.ts";
import { moduleName } from "../modules.ts";
import { isComposition, isOperation, nameOf } from "../objects.ts";
import { addTo } from "../places.ts";
import { isSkeleton, isUnreadable } from "../repository/documents.ts";
import { closest } from "../repository/selection.ts";
import { foreignTest } from "../repository/subjects.ts";
import { asPipeline } from "../resources-mode.ts";
import { codeOf, moduleFiles, moduleOfStep } from "./code.ts";
import type { OwnedStep } from "./functions.ts";
import type { Loading } from "./loading.ts";
import { Mentions } from "./mentions.ts";

/** Follows an example's pipelines to their code, and the kinds that they name to nested XRs' own pipelines. */
export class Reach {
  readonly mentions: Mentions;
  readonly steps: OwnedStep[] = [];
  /** Those of nested XRs. */
  readonly compositions: SourceDocument[] = [];
  readonly xrds: SourceDocument[] = [];
  private readonly loading: Loading;
  private readonly own: readonly SourceDocument[];
  private readonly ownXrds: readonly SourceDocument[];
  private readonly names: Set<string>;
  private readonly waitingModules: Set<string>;

  constructor(
    loading: Loading,
    own: Record<"compositions" | "xrds", readonly SourceDocument[]>,
    modules: readonly string[],
  ) {
    this.loading = loading;
    this.mentions = new Mentions(loading.repository.folder);
    this.own = own.compositions;
    this.ownXrds = own.xrds;
    this.names = new Set(own.compositions.map(nameOf));
    this.waitingModules = new Set(modules);
  }

  /** Adds a document's text, and its steps if it has any. */
  add(owner: SourceDocument): void {
    const steps = isOperation(owner) || isComposition(owner) ? pipelineOf(owner) : [];
    const owned = steps.map((step, index) => ({ step, index, owner }));
    this.steps.push(...owned);
    this.mentions.add([owner.file, ...owned.flatMap((each) => codeOf(this.loading, each))]);
  }

  follow(): void {
    for (let size = -1; size !== this.mentions.size + this.names.size; ) {
      size = this.mentions.size + this.names.size;
      this.addModules();
      for (const kind of [...this.mentions.words]) this.addNested(kind);
    }
  }

  private addModules(): void {
    const { files } = this.loading.repository.folder;
    const wanted = this.steps.flatMap((step) => moduleOfStep(step) ?? []);
    const isAskedFor = (module: string): boolean => wanted.includes(moduleName(files, module).path);
    // A module with another name than any step asks for is part of the error that a link's reader should see.
    const isMisnamed = wanted.length > 0 && !this.loading.repository.modules.some(isAskedFor);
    for (const module of wanted.length > 0 ? this.waitingModules : []) {
      if (!isMisnamed && !isAskedFor(module) && !this.mentions.has(moduleName(files, module).path)) continue;
      this.waitingModules.delete(module);
      this.mentions.add(moduleFiles(this.loading, module));
    }
  }

  private addNested(kind: string): void {
    const { repository, example, homes, assigned, settings } = this.loading;
    if (!repository.compositions.has(kind) && !repository.xrds.has(kind)) return;
    const near = this.own[0]?.file ?? example.file;
    const isForeign = foreignTest(homes, [example.file, near]);
    const ownTypes = new Set(this.own.map(composedType));
    const isUsable = (each: SourceDocument): boolean => !isUnreadable(each) && !isSkeleton(each);
    const group = (each: SourceDocument): string =>
      stringAt(each.object, "spec", "group") ??
      groupOf(stringAt(each.object, "spec", "compositeTypeRef", "apiVersion") ?? "");
    const isMentioned = (each: SourceDocument): boolean => this.mentions.has(group(each));

    // An XR may compose its own kind with another Composition, which it must then name or share a file with.
    const isWanted = (each: SourceDocument): boolean =>
      !ownTypes.has(composedType(each)) || (!isForeign(each) && this.mentions.matches(nameAsValue(nameOf(each))));
    const isNew = (each: SourceDocument): boolean => !this.names.has(nameOf(each));
    const isOwnKind = this.own.some(({ object }) => stringAt(object, "spec", "compositeTypeRef", "kind") === kind);
    const maySelect = !isOwnKind || this.mentions.matches(/compositionRef/);
    const nearest = maySelect
      ? repository.compositions.nearest(
          kind,
          near,
          (each) => isMentioned(each) && isWanted(each) && (!isOwnKind || isNew(each)),
        )
      : [];
    const byName = new Map<string, SourceDocument[]>();
    for (const each of nearest.some((each) => !isForeign(each)) ? nearest.filter((each) => !isForeign(each)) : nearest)
      addTo(byName, nameOf(each), each);
    for (const written of [...byName.values()].flatMap((same) => closest(same, example) ?? []).filter(isNew)) {
      this.names.add(nameOf(written));
      const composition = isUsable(written) ? asPipeline(written) : written;
      const fault = isUnreadable(written) ? written.fault : modeError(composition, settings);
      if (fault) assigned.skip([written], `A nested XR may need it, but ${fault.message}.`, true);
      if (fault || !isUsable(written)) continue;
      assigned.give([written], "composition", "It is the nearest Composition for a kind that the pipeline names.");
      this.compositions.push(composition);
      this.add(composition);
    }

    const defined = new Set([...this.ownXrds, ...this.xrds].map(definedType));
    const isMissing = (xrd: SourceDocument): boolean =>
      isUsable(xrd) && !defined.has(definedType(xrd)) && !ownTypes.has(definedType(xrd)) && isMentioned(xrd);
    const beside = this.compositions.find(
      (each) => identityOf(each.object).kind && composedType(each).startsWith(`${kind}.`),
    );
    const xrd = closest(repository.xrds.nearest(kind, beside?.file ?? near, isMissing));
    if (!xrd) return;
    assigned.give([xrd], "xrd", "It is the nearest XRD for a kind that the pipeline names.");
    this.xrds.push(xrd);
    this.addNested(stringAt(xrd.object, "spec", "names", "kind") ?? "");
  }
}

function nameAsValue(name: string): RegExp {
  return new RegExp(`compositionRef\\W+name\\W+${name.replaceAll(/\W/g, "\\$&")}(?![\\w.-])`);
}
