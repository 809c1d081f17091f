import type { Files } from "../kube/source.ts";
import { listingOf } from "./listing.ts";
import { folderOf, isSetAside, isWithin } from "./paths.ts";
import { best, sharedFolders } from "./places.ts";

function segmentsOf(path: string): string[] {
  return path.split("/").filter((segment) => segment !== "" && segment !== ".");
}

/** The place that the deepest mount above a path gives it. */
function mounted(path: string, mounts: ReadonlyMap<string, string>): string | undefined {
  const [deepest] = [...mounts]
    .map(([from, to]) => ({ from: segmentsOf(from).join("/"), to }))
    .filter(({ from }) => isWithin(path, from))
    .sort((a, b) => b.from.length - a.from.length);
  return deepest && segmentsOf(`${deepest.to}/${path.slice(deepest.from.length)}`).join("/");
}

/** The file or folder that a path in a function's image stands for. `near` is the file of the step that names it. */
export function findTemplates(
  path: string,
  files: Files,
  mounts: ReadonlyMap<string, string>,
  near = "",
): string | undefined {
  const listing = listingOf(files);
  const segments = segmentsOf(path);
  const mount = mounted(segments.join("/"), mounts);
  if (mount !== undefined) return mount === "" || listing.within(mount).length > 0 ? mount : undefined;
  const name = segments.at(-1);
  if (name === undefined) return undefined;
  const isChart = (place: string): boolean => files.has(`${folderOf(place)}/Chart.yaml`.replace(/^\//, ""));
  const places = listing
    .called(name)
    .filter((place) => place === segments.join("/") || !(isSetAside(`${place}/`) || isChart(place)));
  // A ConfigMap made from templates.tmpl is often mounted at /templates.
  const stems = ["tmpl", "gotmpl", "tpl", "yaml.tmpl", "yaml.gotmpl"].flatMap((end) =>
    listing.called(`${name}.${end}`),
  );
  const matched = (place: string): number => {
    const own = place.split("/").toReversed();
    const differs = segments.toReversed().findIndex((segment, index) => segment !== own[index]);
    return differs === -1 ? segments.length : differs;
  };
  const all = [...places, ...stems];
  const longest = best(all, (place) => Math.max(1, matched(place)));
  const nearest = best(longest, (place) => sharedFolders(place, near));
  const folders = best(nearest, matched);
  const beside = best(folders, (place) =>
    isWithin(
      near,
      place
        .split("/")
        .slice(0, -matched(place) || -1)
        .join("/"),
    ),
  );
  return beside.length === 1 ? beside[0] : undefined;
}
