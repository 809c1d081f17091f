import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { join } from "node:path";
import { LIMITS } from "../../kube/limits.ts";
import { InputError } from "../../kube/source.ts";
import { TOO_MANY_BYTES } from "../../scenario/size.ts";
import { describeFailure } from "../failure.ts";
import type { Addresses } from "../grpc/addresses.ts";
import { callFunction } from "../grpc/call.ts";
import { gitBaseline } from "./baseline.ts";
import { followFolder } from "./follow.ts";
import { relayKcl } from "./kcl.ts";
import { CONTENT_SECURITY_POLICY } from "./policy.ts";
import { save } from "./save.ts";
import { staticFiles } from "./static-files.ts";

export interface Served {
  /** The folder of the built app. */
  readonly app: string;
  readonly folder?: string;
  /** Folders of CRDs that join its files. */
  readonly crds?: readonly string[];
  readonly addresses: Addresses;
}

const FUNCTIONS = "/api/functions/";

export function createAppServer({ app, folder, crds, addresses }: Served): Server {
  const sendFile = staticFiles(app);

  async function route(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const { pathname, searchParams } = new URL(request.url ?? "/", "http://localhost");
    const wanted = `${request.method} ${pathname}`;
    if (wanted === "GET /" || wanted === "GET /index.html") {
      return response
        .writeHead(200, { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" })
        .end(page(app, folder, addresses));
    }
    if (pathname.startsWith("/api/") && !isFromOwnPage(request))
      return refuse(response, 403, "only the app's own page may ask");
    if (folder !== undefined && wanted === "GET /api/files") return followFolder(folder, response, crds);
    if (folder !== undefined && wanted === "GET /api/baseline") {
      const baseline = await gitBaseline(folder, [], searchParams.get("known"));
      if (baseline === undefined) return response.writeHead(204).end();
      return response.writeHead(200, { "Content-Type": "application/json" }).end(JSON.stringify(baseline));
    }
    if (folder !== undefined && wanted === "PUT /api/files") {
      const conflict = save(folder, await readBody(request));
      return conflict === undefined ? response.writeHead(204).end() : refuse(response, 409, conflict);
    }
    if (wanted === "POST /api/kcl") return relayKcl(await readBody(request), response);
    if (wanted.startsWith(`POST ${FUNCTIONS}`)) {
      const answer = await callFunction(
        decodeURIComponent(pathname.slice(FUNCTIONS.length)),
        addresses,
        await readBody(request),
      );
      return "error" in answer ? refuse(response, 502, answer.error) : response.end(answer.response);
    }
    return (request.method === "GET" && sendFile(pathname.slice(1), response)) || refuse(response, 404, "not found");
  }

  return createServer((request, response) => {
    response.setHeader("Content-Security-Policy", `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`);
    response.setHeader("X-Content-Type-Options", "nosniff");
    // Another site can point a name of its own at 127.0.0.1, and then differs only in its Host.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) refuse(response, 403, "unknown Host");
    else route(request, response).catch((error: unknown) => refuse(response, 400, describeFailure(error).message));
  });
}

function isFromOwnPage({ headers }: IncomingMessage): boolean {
  const site = headers["sec-fetch-site"] ?? "none";
  return (
    (site === "same-origin" || site === "none") &&
    (headers.origin ?? `http://${headers.host}`) === `http://${headers.host}`
  );
}

function refuse(response: ServerResponse, status: number, why: string): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(why);
}

/** The app's page, with tags that tell it what this server offers. */
function page(app: string, folder: string | undefined, addresses: Addresses): string {
  const tag = (name: string, content: string): string =>
    `<meta name="${name}" content="${content.replaceAll(/[&"<>]/g, (char) => `&#${char.charCodeAt(0)};`)}">`;
  const tags = [...addresses.keys()].map((name) => tag("fixpoint-function", name));
  tags.push(tag("fixpoint-kcl", "native"));
  if (folder !== undefined) tags.push(tag("fixpoint-serve", "folder"));
  return readFileSync(join(app, "index.html"), "utf8").replace("</head>", () => `${tags.join("")}</head>`);
}

async function readBody(request: IncomingMessage): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size > 4 * LIMITS.scenarioBytes) throw new InputError(TOO_MANY_BYTES);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
