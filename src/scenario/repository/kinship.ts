import { jsonEqual } from "../../kube/json.ts";
import type { SourceDocument } from "../../kube/source.ts";
import { nameOf } from "../objects.ts";
import { folderOf, stemOf } from "../paths.ts";

/** How many of a Composition's folders the XR's path names too, as `examples/aws/` and `db-aws.yaml` name `apis/aws/`. */
function kinship(composition: string, xr: string): number {
  const folders = new Set(folderOf(xr).split("/"));
  const words = (name: string): string => `-${name.replaceAll(/[_.]/g, "-")}-`;
  const isNamed = (folder: string): boolean => folders.has(folder) || words(stemOf(xr)).includes(words(folder));
  return folderOf(composition).split("/").filter(isNamed).length;
}

/**
 * Two Compositions of one name, or written for different XRDs of one kind, cannot be in one cluster, so an XR was meant
 * for only one of them. Leaves out each that has such a rival whose folders the XR's path names more of.
 */
export function withoutRivals(
  compositions: readonly SourceDocument[],
  xr: SourceDocument,
  xrdOf: (composition: SourceDocument) => SourceDocument | undefined,
): SourceDocument[] {
  const scored = compositions.map((each) => ({ each, score: kinship(each.file, xr.file) }));
  const clash = (a: SourceDocument, b: SourceDocument): boolean =>
    nameOf(a) === nameOf(b) || !jsonEqual(xrdOf(a)?.object, xrdOf(b)?.object);
  return scored.flatMap(({ each, score }) =>
    scored.some((other) => other.score > score && clash(each, other.each)) ? [] : [each],
  );
}
