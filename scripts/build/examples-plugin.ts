import { existsSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { addedPath, previewPath, readGallery } from "./gallery.ts";

const INDEX = "virtual:examples";
const ONE = "virtual:example/";

/** Serves the gallery as modules: an index with the first example inlined, and a lazily loaded one for each. */
export function examplesPlugin(): Plugin {
  return {
    name: "fixpoint-examples",
    resolveId: (id) => (id === INDEX || id.startsWith(ONE) ? `\0${id}` : undefined),
    load(id) {
      if (id === `\0${INDEX}`) return indexModule();
      return id.startsWith(`\0${ONE}`) ? exampleModule(id.slice(ONE.length + 1)) : undefined;
    },
  };
}

function indexModule(): string {
  const gallery = readGallery();
  const entries = gallery.map(({ files: _, ...entry }, index) => {
    const data = index === 0 ? "defaultExample" : `(await import(${JSON.stringify(ONE + entry.id)})).default`;
    return `{ ...${JSON.stringify(entry)}, load: async () => ${data} }`;
  });
  return [
    `import defaultExample from ${JSON.stringify(ONE + gallery[0]?.id)};`,
    "export { defaultExample };",
    `export const examples = [${entries.join(",")}];`,
  ].join("\n");
}

function exampleModule(id: string): string {
  const built = (path: string): object | undefined =>
    existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : undefined;
  const files = { ...readGallery().find((entry) => entry.id === id)?.files, ...built(addedPath(id)) };
  const preview = built(previewPath(id));
  return `export default JSON.parse(${JSON.stringify(JSON.stringify({ id, files, preview }))});`;
}
