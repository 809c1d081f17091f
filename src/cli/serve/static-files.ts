import { createReadStream, readdirSync, statSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { extname, join, sep } from "node:path";

const TYPES = new Map([
  [".html", "text/html; charset=utf-8"],
  [".js", "text/javascript; charset=utf-8"],
  [".css", "text/css; charset=utf-8"],
  [".txt", "text/plain; charset=utf-8"],
  [".json", "application/json"],
  [".svg", "image/svg+xml"],
  [".png", "image/png"],
  [".ttf", "font/ttf"],
]);

/**
 * Sends the built app's files. A request only picks from the folder's listing, and is never joined to a path.
 * The result tells whether there was such a file.
 */
export function staticFiles(folder: string): (path: string, response: ServerResponse) => boolean {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const listing = new Map(paths.map((path) => [path.replaceAll(sep, "/"), join(folder, path)]));
  return (path, response) => {
    const file = listing.get(path || "index.html");
    const stats = file === undefined ? undefined : statSync(file, { throwIfNoEntry: false });
    if (file === undefined || !stats?.isFile()) return false;
    response.writeHead(200, {
      "Content-Type": TYPES.get(extname(file)) ?? "application/octet-stream",
      "Content-Length": stats.size,
      // Names under assets/ carry a hash of their content.
      "Cache-Control": path.startsWith("assets/") ? "max-age=31536000, immutable" : "no-cache",
    });
    createReadStream(file).pipe(response);
    return true;
  };
}
