import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { explainFailure } from "../session/edit-files.ts";
import { notify } from "../workspace/notice-store.ts";
import type { Offer } from "./importing.ts";
import "./import.css";

async function take(offer: Offer): Promise<void> {
  try {
    await (await import("./importing.ts")).importOffer(offer, "open");
  } catch (error) {
    notify({ topic: "import", tone: "bad", text: `Nothing was imported: ${explainFailure(error)}` });
  }
}

/** The browser empties a DataTransfer once its event is over, so this may not wait for anything. */
function offerIn({ items }: DataTransfer): Offer {
  return [...items].flatMap((item) =>
    item.kind === "file" ? (item.webkitGetAsEntry() ?? item.getAsFile() ?? []) : [],
  );
}

function hasFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes("Files") ?? false;
}

function onPaste({ target, clipboardData }: ClipboardEvent): void {
  if (!clipboardData || (target instanceof Element && target.closest("input, textarea, .monaco-editor, [role=dialog]")))
    return;
  const offer = clipboardData.files.length > 0 ? offerIn(clipboardData) : clipboardData.getData("text/plain");
  if (offer.length > 0) void take(offer);
}

/** Imports what is dropped anywhere on the page, or pasted outside a text field. */
export function DropZone({ onDrop }: { readonly onDrop: () => void }): ReactNode {
  const [hovering, setHovering] = useState(false);
  const dropped = useEffectEvent(onDrop);

  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    function onDrag(event: DragEvent): void {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setHovering(event.type === "dragleave" ? event.relatedTarget !== null : event.type !== "drop");
      if (event.type !== "drop" || !event.dataTransfer) return;
      dropped();
      void take(offerIn(event.dataTransfer));
    }
    // A drop just after the element under the pointer has changed is taken only if `dragenter` was accepted.
    for (const type of ["dragenter", "dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, options);
    addEventListener("paste", onPaste, options);
    return () => listening.abort();
  }, []);

  return (
    hovering && (
      <div className="drop-zone">
        <p>
          <strong>Drop to open</strong>
          Files, a folder, a ZIP, a txtar archive or an inspector log. Your draft is kept.
        </p>
      </div>
    )
  );
}
