import type { SourceDocument } from "../../kube/source.ts";
import type { ClaimKinds } from "../claims.ts";
import type { Folder } from "../folder.ts";
import type { Settings } from "../scenario.ts";
import type { Loose } from "./files.ts";
import type { Ledger } from "./ledger.ts";
import type { Named } from "./named.ts";

/** What the third rule, sorting by content, works from. */
export interface Sorting {
  readonly folder: Folder;
  readonly settings: Settings;
  readonly modules: readonly string[];
  readonly named: Named;
  readonly loose: Loose;
  readonly claims: ClaimKinds;
  readonly ledger: Ledger;
}

function sharedFolders(a: string, b: string): number {
  const [left, right] = [a.split("/").slice(0, -1), b.split("/").slice(0, -1)];
  const index = left.findIndex((segment, i) => segment !== right[i]);
  return index === -1 ? left.length : index;
}

/** In a repository that has several of everything, those beside a file belong with it. */
export function nearestFirst(documents: readonly SourceDocument[], file: string): SourceDocument[] {
  const depth = (document: SourceDocument): number => document.file.split("/").length;
  return documents.toSorted((a, b) => sharedFolders(b.file, file) - sharedFolders(a.file, file) || depth(a) - depth(b));
}

/** A missing role is most often a file that is being edited, and that does not parse just now. */
export function blameUnreadable({ folder, loose }: Sorting, kinds: readonly string[]): void {
  const declares = (text: string): boolean =>
    [...text.matchAll(/^[ {]{0,4}"?kind"?: *["']?([\w-]+)/gm)].some(
      ([line, kind = ""]) => kinds.includes(kind) && !/^ +kind/.test(line),
    );
  const error = loose.unreadable.find(({ range }) => declares(folder.files.get(range?.file ?? "") ?? ""));
  if (error) throw error;
}
