import { statSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { basename, join, resolve } from "node:path";
import { listFolder, readFolder } from "../disk/read.ts";
import { describeFailure } from "../failure.ts";

/** Polling sees what `fs.watch` loses: editors that save by renaming, and folders on shared drives. */
const POLL_MS = 150;

/** Sends a folder's files as a server-sent event, now and whenever they change, until the page goes away. */
export function followFolder(folder: string, response: ServerResponse): void {
  response.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
  let sent: string | undefined;

  function send(version: string, message: () => object): void {
    if (version !== sent) response.write(`data: ${JSON.stringify(message())}\n\n`);
    sent = version;
  }

  function look(): void {
    try {
      const paths = listFolder(folder);
      const version = paths
        .map((path) => `${path} ${statSync(join(folder, path), { throwIfNoEntry: false })?.ctimeMs}`)
        .join("\n");
      send(version, () => ({ name: basename(resolve(folder)), files: Object.fromEntries(readFolder(folder, paths)) }));
    } catch (error) {
      const { message, range } = describeFailure(error);
      send(message, () => ({ error: range ? `${range.file}:${range.line}: ${message}` : message }));
    }
  }

  look();
  const timer = setInterval(look, POLL_MS);
  response.on("close", () => clearInterval(timer));
}
