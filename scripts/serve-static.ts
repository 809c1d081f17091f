// Serves a build as a plain static host would, under a sub-path and compressing nothing. The browser tests use it.
import { createServer } from "node:http";
import { staticFiles } from "../src/cli/serve/static-files.ts";

const [folder = "dist/app", port = "4180"] = process.argv.slice(2);
const BASE = "/fixpoint/";

createServer((request, response) => {
  const { pathname } = new URL(request.url ?? "/", "http://localhost");
  if (!pathname.startsWith(BASE) || !staticFiles(folder)(pathname.slice(BASE.length), response))
    response.writeHead(404).end();
}).listen(Number(port), "127.0.0.1", () => console.log(`http://127.0.0.1:${port}${BASE}`));
