import type { ServerResponse } from "node:http";
import { LIMITS } from "../../kube/limits.ts";
import { kclProgramIn } from "../../worker/node-kcl.ts";
import { BUNDLE } from "../installation.ts";

const callKcl = kclProgramIn(new URL("../native/", BUNDLE));

/** The page keeps the deadline, and closes the request at it. This one is for a page that has frozen. */
const LONGEST_MS = 3 * LIMITS.callSeconds * 1000;

export async function relayKcl(body: Buffer, response: ServerResponse): Promise<void> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), LONGEST_MS);
  response.on("close", () => stop.abort());
  // A line break would make two requests of one, and every later answer would go to the wrong caller.
  const answer = await callKcl(body.toString("utf8").replaceAll("\n", " "), stop.signal);
  clearTimeout(timer);
  response.writeHead(200, { "Content-Type": "text/plain; charset=utf-8" }).end(answer);
}
