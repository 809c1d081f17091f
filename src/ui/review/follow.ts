import { useExamples } from "../session/examples.ts";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";
import { followHead } from "./git-baseline.ts";
import { NOTHING_REVIEWED, useReviews } from "./store.ts";

/** A review plays an example twice, so one that only the tab's badge shows waits for a pause in the typing. */
const DELAY_MS = { shown: 100, hidden: 800 };

let newest: AbortController | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;

function refresh(): void {
  newest?.abort();
  clearTimeout(timer);
  const { files, baseline = files } = useWorkspace.getState();
  const { other, open } = useReviews.getState();
  const isShown = useSession.getState().selection.view === "review";
  // A review needs a cluster, and so Kubernetes' code, which the render world does not load unasked.
  const isWanted = isShown || (!other && useSession.getState().trace?.world !== "render");
  if (!isWanted || (!other && baseline === files)) {
    useReviews.setState(NOTHING_REVIEWED);
    return;
  }
  if (open && !open.outdated) useReviews.setState({ open: { ...open, outdated: true } });
  newest = new AbortController();
  const { signal } = newest;
  async function review(): Promise<void> {
    const { reviewEdits, reviewSettings } = await import("./reviewing.ts");
    await (other ? reviewSettings(files, other, signal) : reviewEdits(baseline, files, isShown, signal));
  }
  timer = setTimeout(
    () =>
      review().catch(
        ({ message }: Error) => signal.aborted || useReviews.setState({ ...NOTHING_REVIEWED, error: message }),
      ),
    isShown ? DELAY_MS.shown : DELAY_MS.hidden,
  );
}

function restart(): void {
  useReviews.setState(NOTHING_REVIEWED);
  refresh();
}

/** Keeps the review in step with the files, the baseline and the open example. */
export function startReviewing(): void {
  useWorkspace.subscribe((now, before) => {
    if (now.origin !== before.origin) {
      useReviews.setState(NOTHING_REVIEWED, true);
      void followHead();
    }
    if (now.baseline !== before.baseline) restart();
    else if (now.files !== before.files || now.untrusted !== before.untrusted) refresh();
  });
  addEventListener("focus", followHead);
  useExamples.subscribe((now, before) => now.open?.id !== before.open?.id && restart());
  useReviews.subscribe((now, before) => now.other !== before.other && restart());
  useSession.subscribe(({ selection: { view } }, { selection: { view: last } }) => {
    if (view !== last && (view === "review" || last === "review")) refresh();
  });
}
