export function startOfflineCache(): void {
  if (!import.meta.env.PROD) return;
  addEventListener("load", () => {
    // Without it, as in a private window, the browser's own cache does the job less well.
    navigator.serviceWorker?.register("./service-worker.js").catch(() => {});
  });
}
