import { jsonEqual } from "../../kube/json.ts";
import { compareBytes } from "../../kube/order.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import { titleOf, typeOf } from "../objects.ts";
import type { Role, RoleGiven } from "../scenario.ts";

/** Several files could fill a role. */
export class ChoiceError extends InputError {
  readonly role: Role;
  readonly candidates: readonly string[];

  constructor(role: Role, what: string, candidates: readonly SourceDocument[]) {
    const files = [...new Set(candidates.map(({ file }) => file))];
    const advice = `Name one in scenario.yaml, such as \`use: {${role}: ${JSON.stringify(files[0])}}\``;
    super(`several files could be ${what}: ${files.join(", ")}. ${advice}`, candidates[0]?.locate([]));
    this.role = role;
    this.candidates = files;
  }
}

/** Which role each document and file has been given so far, and why. */
export class Ledger {
  private readonly documents = new Map<SourceDocument, Omit<RoleGiven, "range">>();
  private readonly files = new Map<string, RoleGiven>();

  /** A later word on a document replaces an earlier one. */
  give(documents: readonly SourceDocument[], role: Role, why: string, named = false): void {
    for (const document of documents) this.documents.set(document, { role, why, ...(named && { named }) });
  }

  pass(documents: readonly SourceDocument[], why: string, surprising = false): void {
    for (const document of documents)
      this.documents.set(document, { role: "none", why, ...(surprising && { surprising }) });
  }

  giveFile(given: RoleGiven): void {
    if (!this.files.has(given.range.file)) this.files.set(given.range.file, given);
  }

  hasFile(path: string): boolean {
    return this.files.has(path);
  }

  /** Those of these documents that have had no word yet. */
  open(documents: readonly SourceDocument[]): SourceDocument[] {
    return documents.filter((document) => !this.documents.has(document));
  }

  /** The first document of each name. A later one is passed over, which matters only if it differs. */
  distinct(documents: readonly SourceDocument[]): SourceDocument[] {
    const firsts = new Map<string, SourceDocument>();
    return documents.filter((document) => {
      const key = `${typeOf(document.object)} ${titleOf(document)}`;
      const first = firsts.get(key);
      if (!first) return firsts.set(key, document);
      const isEqual = jsonEqual(first.object, document.object);
      this.pass([document], `${isEqual ? "An equal object" : "Another object of this name"} in ${first.file} is used.`);
      return false;
    });
  }

  /** The documents of the one file that could fill a role. Files that hold the same count as one. */
  choose(role: Role, what: string, candidates: readonly SourceDocument[]): SourceDocument[] {
    const byFile = new Map<string, SourceDocument[]>();
    for (const document of candidates) {
      if (!byFile.has(document.file)) byFile.set(document.file, []);
      byFile.get(document.file)?.push(document);
    }
    const groups = [...byFile.values()];
    if (groups.length <= 1) return [...candidates];
    const fullest = groups.reduce((a, b) => (b.length > a.length ? b : a), []);
    const byTitle = new Map(fullest.map((document) => [titleOf(document), document.object]));
    const others = groups.filter((group) => group !== fullest).flat();
    if (others.some((other) => !jsonEqual(byTitle.get(titleOf(other)), other.object))) {
      throw new ChoiceError(role, what, candidates);
    }
    this.pass(others, `An equal object in ${fullest[0]?.file} is used.`);
    return fullest;
  }

  /** Every word, in order of file and line. Each of `paths` that has had none is said to be unused. */
  report(paths: Iterable<string>): RoleGiven[] {
    const ofDocuments = [...this.documents].map(([document, given]): RoleGiven => {
      const object = titleOf(document);
      return { range: document.locate([]), ...(object && { object }), ...given };
    });
    const described = new Set(ofDocuments.map(({ range }) => range.file));
    const ofFiles = [...paths].flatMap((file): RoleGiven[] => {
      const given = this.files.get(file);
      if (described.has(file)) return given && given.role !== "none" ? [given] : [];
      return [given ?? { range: { file, line: 1 }, role: "none", why: "Nothing refers to this file." }];
    });
    return [...ofDocuments, ...ofFiles].sort(({ range: a }, { range: b }) =>
      a.file === b.file ? a.line - b.line : compareBytes(a.file, b.file),
    );
  }
}
