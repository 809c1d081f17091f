import { Square } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { CODE_LANGUAGES } from "../../functions/registry.ts";
import { Button } from "../primitives/button.tsx";
import { foreground } from "../session/engines.ts";
import { useSession } from "../session/store.ts";
import { byteSize } from "../wording.ts";

/** A quicker run shows nothing, so that the bar stays still while the user types. */
const SLOW_MS = 700;

export function Activity(): ReactNode {
  const download = useSession((session) => session.download);
  const busy = useSession((session) => session.running && !session.download);
  const [slow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    const timer = busy ? setTimeout(() => setSlow(true), SLOW_MS) : undefined;
    return () => clearTimeout(timer);
  }, [busy]);

  if (download) {
    const { binary, loaded, total } = download;
    const language = CODE_LANGUAGES.find((each) => each.binary === binary);
    return (
      <label className="activity" title={total ? `${byteSize(loaded)} of ${byteSize(total)}` : undefined}>
        Loading {language?.name ?? (binary === "cel" ? "CEL" : "Kubernetes")}
        <progress value={total ? loaded : undefined} max={total || undefined} />
      </label>
    );
  }
  if (!busy || !slow) return null;
  return (
    <span className="activity">
      <span className="spinner" />
      Running
      <Button size="small" icon={Square} onClick={() => foreground.stop()}>
        Stop
      </Button>
    </span>
  );
}
