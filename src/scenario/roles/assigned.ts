import { jsonEqual } from "../../kube/json.ts";
import { compareBytes } from "../../kube/order.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { titleOf, typeOf } from "../objects.ts";
import type { Role, RoleGiven } from "../scenario.ts";
import type { Named } from "./named.ts";

export function roleOf(document: SourceDocument, given: Omit<RoleGiven, "range">): RoleGiven {
  const object = titleOf(document);
  return { range: document.locate([]), ...(object && { object }), ...given };
}

/** The role that one example gives each document and file, and why. */
export class AssignedRoles {
  private readonly documents = new Map<SourceDocument, Omit<RoleGiven, "range">>();
  private readonly files = new Map<string, RoleGiven>();

  /** A document keeps the first role that it is given. */
  give(documents: readonly SourceDocument[], role: Role, why: string, named = false): void {
    for (const document of documents)
      if (!this.has(document)) this.documents.set(document, { role, why, ...(named && { named }) });
  }

  giveNamed(role: Role, { documents, paths, why }: Named): void {
    this.give(documents, role, why, true);
    const holding = new Set(documents.map(({ file }) => file));
    for (const file of paths.filter((path) => !holding.has(path)))
      this.giveFile({ range: { file, line: 1 }, role, why, named: true });
  }

  /** Says why documents have no role. */
  skip(documents: readonly SourceDocument[], why: string, surprising = false): void {
    for (const document of documents)
      this.documents.set(document, { role: "none", why, ...(surprising && { surprising }) });
  }

  giveFile(given: RoleGiven): void {
    if (!this.files.has(given.range.file)) this.files.set(given.range.file, given);
  }

  giveFiles(paths: readonly string[], role: RoleGiven["role"], why: string): void {
    for (const file of paths) this.giveFile({ range: { file, line: 1 }, role, why });
  }

  has(document: SourceDocument): boolean {
    return this.documents.has(document);
  }

  /** The files that have a role, or a warning that they have none. */
  paths(): Set<string> {
    const counts = ({ role, surprising }: Omit<RoleGiven, "range">): boolean => role !== "none" || surprising === true;
    return new Set([
      ...[...this.documents].flatMap(([{ file }, given]) => (counts(given) ? [file] : [])),
      ...[...this.files].flatMap(([file, given]) => (counts(given) ? [file] : [])),
    ]);
  }

  /** The first document of each name. A later one is skipped, which matters only if it differs. */
  distinct(documents: readonly SourceDocument[]): SourceDocument[] {
    const firsts = new Map<string, SourceDocument>();
    return [...new Set(documents)].filter((document) => {
      const key = `${typeOf(document.object)} ${titleOf(document)}`;
      const first = firsts.get(key);
      if (!first) return firsts.set(key, document);
      const isEqual = jsonEqual(first.object, document.object);
      this.skip([document], `${isEqual ? "An equal object" : "Another object of this name"} in ${first.file} is used.`);
      return false;
    });
  }

  /** Every role, in order of file and line. Each of `paths` that has none is listed with `whyUnused`. */
  report(paths: Iterable<string>, whyUnused: (path: string) => string): RoleGiven[] {
    const ofDocuments = [...this.documents].map(([document, given]) => roleOf(document, given));
    const described = new Set(ofDocuments.map(({ range }) => range.file));
    const ofFiles = [...new Set([...this.files.keys(), ...paths])].flatMap((file): RoleGiven[] => {
      const given = this.files.get(file);
      if (described.has(file)) return given && given.role !== "none" ? [given] : [];
      return [given ?? { range: { file, line: 1 }, role: "none", why: whyUnused(file) }];
    });
    return [...ofDocuments, ...ofFiles].sort(({ range: a }, { range: b }) =>
      a.file === b.file ? a.line - b.line : compareBytes(a.file, b.file),
    );
  }
}
