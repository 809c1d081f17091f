import { once } from "node:events";
import { createServer } from "node:http";
import { staticFiles } from "../../src/cli/serve/static-files.ts";

const BASE = "/fixpoint/";

export interface StaticHost {
  readonly url: string;
  close(): void;
}

/** Serves a build on loopback as a plain static host would: under a sub-path, and compressing nothing. */
export async function hostStatically(
  folder: string,
  port = 0,
  headers: Readonly<Record<string, string>> = {},
): Promise<StaticHost> {
  const send = staticFiles(folder);
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    if (!pathname.startsWith(BASE) || !send(pathname.slice(BASE.length), response)) response.writeHead(404).end();
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = server.address();
  return {
    url: `http://127.0.0.1:${typeof address === "object" ? address?.port : port}${BASE}`,
    close: () => void server.close(),
  };
}
