import { withCommas } from "../../kube/numerals.ts";
import type { Files } from "../../kube/source.ts";
import { indexOf } from "../examples.ts";
import { isSkeleton, isUnreadable } from "./documents.ts";
import { isExpectation } from "./set-aside.ts";

const MOST_NAMED = 5;

function sentence(what: string, paths: readonly string[]): string[] {
  const distinct = [...new Set(paths)];
  const more = distinct.length > MOST_NAMED ? ` and ${withCommas(distinct.length - MOST_NAMED)} more` : "";
  return distinct.length === 0 ? [] : [`${what} ${distinct.slice(0, MOST_NAMED).join(", ")}${more}.`];
}

/** What running every example leaves untried, a sentence each. `read` is the files that the examples read. */
export function leftOut(files: Files, read: ReadonlySet<string>): string[] {
  const { repository, examples, byFile, isXrKind } = indexOf(files);
  const { folder, setAside, objects, compositions } = repository;
  const chosen = new Set(examples.map(({ composition }) => composition?.file));
  const unfilled = objects.filter((each) => isXrKind(each) && isSkeleton(each) && !isExpectation(each.file));
  const broken = objects.filter((each) => isUnreadable(each) && !isSkeleton(each) && !isExpectation(each.file));
  const isIdle = (file: string): boolean => !read.has(file) && !chosen.has(file) && !byFile.has(file);
  const idle = (documents: readonly { readonly file: string }[]): string[] =>
    documents.map(({ file }) => file).filter((file) => isIdle(file) && !setAside.has(file));
  return [
    ...sentence("Skipped XRs whose names are placeholders:", idle(unfilled)),
    ...sentence(
      "Skipped manifests that cannot be read:",
      idle(broken).filter((file) => !folder.files.get(file)?.includes("{{")),
    ),
    ...sentence("No example selects the Compositions in", idle(compositions.values())),
  ];
}
