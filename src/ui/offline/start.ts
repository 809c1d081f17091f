import { followDeployments } from "./new-deployment.ts";

export function startOfflineCache(): void {
  if (!import.meta.env.PROD) return;
  followDeployments();
  addEventListener("load", () => {
    // Without it, as in a private window, the browser's own cache does the job less well.
    navigator.serviceWorker?.register("./service-worker.js").catch(() => {});
  });
}
