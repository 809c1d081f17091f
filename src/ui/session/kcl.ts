import { useWorkspace } from "../workspace/store.ts";

/** `fixpoint serve` says so in the page's head. */
export function serverRunsKcl(): boolean {
  return document.querySelector('meta[name="fixpoint-kcl"]') !== null;
}

/** Why the open files' KCL does not run, if it does not. */
export function kclWithheld(): string | undefined {
  if (!serverRunsKcl()) return "KCL does not run in a browser: start `fixpoint serve`, and open these files there.";
  return useWorkspace.getState().untrusted
    ? "KCL from a link or archive is native code on your machine, so it runs only once you press Run KCL."
    : undefined;
}
