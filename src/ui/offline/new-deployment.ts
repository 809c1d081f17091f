import { WORKER_FAILED } from "../../worker/browser-worker.ts";
import { secureDrafts } from "../workspace/drafts.ts";
import { notify } from "../workspace/notice-store.ts";

const RELOADED = "fixpoint.reloaded";

/** The name of the page's script carries a hash of everything that it can load. */
function scriptOf(page: Document): string | null | undefined {
  return page.querySelector("script[type=module]")?.getAttribute("src");
}

async function isReplaced(): Promise<boolean> {
  const response = await fetch(location.pathname + location.search, { cache: "reload" });
  const deployed = scriptOf(new DOMParser().parseFromString(await response.text(), "text/html"));
  return response.ok && typeof deployed === "string" && deployed !== scriptOf(document);
}

/** The files are in a draft, but what has been typed into a dialog is not. */
function hasOpenForm(): boolean {
  const fields = document.querySelectorAll<HTMLTextAreaElement>("[role=dialog] textarea");
  return [...fields].some(({ value }) => value !== "");
}

async function recover(): Promise<void> {
  if (!(await isReplaced().catch(() => false))) return;
  const text =
    "Fixpoint has been updated, and this tab lacks a part of the old version. Reload it: your files are kept.";
  notify({ topic: "update", tone: "warn", text });
  if (hasOpenForm() || !secureDrafts()) return;
  // An edit made while the new page is on its way might not be the draft that it opens.
  document.body.inert = true;
  // A window's name outlives a reload, also where storage is blocked.
  window.name = RELOADED;
  location.reload();
}

/** A new deployment removes the files that an open tab has yet to load. The tab then moves to the new one. */
export function followDeployments(): void {
  if (window.name === RELOADED) {
    window.name = "";
    const text = "Fixpoint has been updated, so this tab was reloaded. Your files are as you left them.";
    notify({ topic: "update", tone: "accent", text });
  }
  for (const event of ["vite:preloadError", WORKER_FAILED]) addEventListener(event, recover);
}
