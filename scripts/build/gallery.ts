import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { fromRoot } from "./paths.ts";

export interface GalleryEntry {
  readonly id: string;
  readonly order: number;
  readonly title: string;
  readonly summary: string;
  readonly files: Readonly<Record<string, string>>;
}

/** Every file under a folder of the project, by its path with forward slashes. */
export function readTree(folder: string): Record<string, string> {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path.replaceAll(sep, "/"), readFileSync(join(folder, path), "utf8")]));
}

export function readGallery(): GalleryEntry[] {
  const folders = readdirSync(fromRoot("examples/gallery")).sort();
  return folders
    .filter((folder) => existsSync(fromRoot("examples/gallery", folder, "README.md")))
    .map((folder) => {
      const { "README.md": readme = "", ...rest } = readTree(fromRoot("examples/gallery", folder));
      const [heading = "", summary = ""] = readme.trim().split(/\r?\n\r?\n/);
      return {
        id: folder.replace(/^\d+-/, ""),
        order: Number.parseInt(folder, 10),
        title: heading.replace(/^# /, ""),
        summary: summary.replaceAll(/\s+/g, " "),
        files: Object.fromEntries(Object.entries(rest).filter(([path]) => !path.startsWith("expected/"))),
      };
    });
}

/** The files that the build adds to an example, as JSON: the recording of its KCL, for the static site. */
export function addedPath(id: string): string {
  return fromRoot(".build/examples", `${id}.added.json`);
}

export function previewPath(id: string): string {
  return fromRoot(".build/examples", `${id}.json`);
}
