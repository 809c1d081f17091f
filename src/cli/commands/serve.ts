import { once } from "node:events";
import type { Server } from "node:http";
import { fileURLToPath } from "node:url";
import { InputError } from "../../kube/source.ts";
import { readRepository } from "../disk/repository.ts";
import { namedAddresses, withAnnotated } from "../grpc/addresses.ts";
import { APP } from "../installation.ts";
import { createAppServer } from "../serve/server.ts";
import { print, tell } from "../terminal/output.ts";

export interface ServeFlags {
  readonly port?: number;
  readonly crds?: readonly string[];
  readonly function: readonly string[];
}

/** The port, or undefined if it is taken. */
async function listen(server: Server, port: number): Promise<number | undefined> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "EADDRINUSE") return undefined;
    throw error;
  }
  const address = server.address();
  return typeof address === "object" ? address?.port : undefined;
}

export async function serve(folder: string | undefined, flags: ServeFlags, defaultPort: number): Promise<void> {
  const { files = new Map(), notes = [] } = folder === undefined ? {} : await readRepository(folder, flags.crds);
  for (const note of notes) tell(note);
  // Read once, at the start: the page can save files, and must not be able to choose an address that way.
  const addresses = await withAnnotated(namedAddresses(flags.function), files);
  const server = createAppServer({ app: fileURLToPath(APP), folder, crds: flags.crds, addresses });
  const port =
    (await listen(server, flags.port ?? defaultPort)) ??
    (flags.port === undefined ? await listen(server, 0) : undefined);
  if (port === undefined) throw new InputError(`port ${flags.port} is in use. Choose another with --port`);
  for (const [name, address] of addresses) tell(`calling ${name} at ${address}`);
  await print(`http://127.0.0.1:${port}/\n`);
}
