import { realpathSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { basename, relative, resolve } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { isJunk } from "../../scenario/paths.ts";
import { readRepository } from "../disk/repository.ts";
import { describeFailure } from "../failure.ts";
import { folderId } from "./folder-id.ts";

/** A save or a checkout is many events, which are answered once. */
const SETTLE_MS = 20;
/** chokidar drops a file's second change within 50 ms, so each burst gets one more look. */
const SECOND_LOOK_MS = 120;
/** A folder that cannot be read may be gone, and with it whatever was watching. */
const RETRY_MS = 500;

async function snapshot(folder: string, crds: readonly string[]): Promise<object> {
  const { files } = await readRepository(folder, crds);
  return { id: folderId(folder), name: basename(resolve(folder)), files: Object.fromEntries(files) };
}

function watchFolder(folder: string, onChange: () => void): FSWatcher {
  const top = realpathSync(folder);
  const ignored = (path: string): boolean => /(?:^|[/\\])\./.test(relative(top, path)) || isJunk(relative(top, path));
  return watch(top, { ignored, ignoreInitial: true, followSymlinks: false })
    .on("all", onChange)
    .on("ready", onChange)
    .on("error", onChange);
}

/** Sends a folder's files as a server-sent event, now and whenever they change, until the page goes away. */
export function followFolder(folder: string, response: ServerResponse, crds: readonly string[] = []): void {
  response.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
  let looks = 0;
  let sent: string | undefined;
  let watcher: FSWatcher | undefined;
  let timer: NodeJS.Timeout | undefined;

  function send(message: object): void {
    const data = JSON.stringify(message);
    if (data !== sent) response.write(`data: ${data}\n\n`);
    sent = data;
  }

  function lookIn(delay: number, again = false): void {
    clearTimeout(timer);
    timer = setTimeout(look, delay, again);
  }

  function stop(): void {
    looks++;
    clearTimeout(timer);
    void watcher?.close();
    watcher = undefined;
  }

  async function look(again: boolean): Promise<void> {
    // Helm takes a while, in which a newer look may finish or the page go away.
    const own = ++looks;
    try {
      const message = await snapshot(folder, crds);
      if (own !== looks) return;
      send(message);
      watcher ??= watchFolder(folder, () => lookIn(SETTLE_MS, true));
      if (again) lookIn(SECOND_LOOK_MS);
    } catch (error) {
      if (own !== looks) return;
      const { message, range } = describeFailure(error);
      send({ error: range ? `${range.file}:${range.line}: ${message}` : message });
      stop();
      lookIn(RETRY_MS);
    }
  }

  void look(false);
  response.on("close", stop);
}
