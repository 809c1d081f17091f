// Keeps the build's files, whose names carry a hash of their content, so that a second visit downloads only what
// changed, however briefly the host lets browsers cache. The page itself always comes from the host.

/** The paths of this build's hashed files, which the build puts in front of this script. */
declare const ASSETS: readonly string[];

/** The parts of a service worker's global object that are used here. The project's types are those of a window. */
declare const registration: ServiceWorkerRegistration;
declare function addEventListener(
  type: "activate",
  listener: (event: { waitUntil(work: Promise<unknown>): void }) => void,
): void;
declare function addEventListener(
  type: "fetch",
  listener: (event: {
    request: Request;
    waitUntil(work: Promise<unknown>): void;
    respondWith(response: Promise<Response>): void;
  }) => void,
): void;

const CACHE = `fixpoint ${registration.scope}`;
const urls = new Set(ASSETS.map((path) => registration.scope + path));

// A new version takes over only when no page of the old one is open, so nothing still needs what this removes.
addEventListener("activate", (event) => event.waitUntil(removeOlderFiles().catch(() => {})));

addEventListener("fetch", (event) => {
  if (urls.has(event.request.url)) event.respondWith(keptOrFetched(event.request.url, (work) => event.waitUntil(work)));
});

async function removeOlderFiles(): Promise<void> {
  const cache = await caches.open(CACHE);
  for (const request of await cache.keys()) if (!urls.has(request.url)) await cache.delete(request);
}

async function keptOrFetched(url: string, finishLater: (work: Promise<unknown>) => void): Promise<Response> {
  const cache = await caches.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(url);
  if (kept) return kept;
  // What the first visit fetched before this worker ran is in the browser's own cache, stale or not.
  const cached = await fetch(url, { cache: "force-cache" });
  const response = cached.ok ? cached : await fetch(url, { cache: "reload" });
  if (cache && response.ok) finishLater(cache.put(url, response.clone()).catch(() => {}));
  return response;
}

export {};
