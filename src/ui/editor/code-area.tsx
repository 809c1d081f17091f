import { type ReactNode, useEffect, useRef, useState } from "react";
import { useWorkspace } from "../workspace/store.ts";

const STAND_IN_LINES = 120;

/** Has the editor's metrics, so that nothing moves when the editor takes over. */
function StandIn({ file }: { readonly file: string }): ReactNode {
  const lines = useWorkspace(({ files }) => files.get(file))?.split("\n", STAND_IN_LINES) ?? [];
  return (
    <div className="stand-in">
      <pre aria-hidden>{lines.map((_, index) => index + 1).join("\n")}</pre>
      <pre>{lines.map((line) => line.slice(0, 400)).join("\n")}</pre>
    </div>
  );
}

/** For when the editor cannot be downloaded. */
function PlainEditor({ file }: { readonly file: string }): ReactNode {
  const text = useWorkspace(({ files }) => files.get(file) ?? "");
  return (
    <div className="plain-editor">
      <p role="alert">The editor could not be downloaded, so this is a plain text box. Reload to try again.</p>
      <textarea
        aria-label={file}
        spellCheck={false}
        wrap="off"
        value={text}
        onChange={({ target }) => useWorkspace.getState().change(new Map([[file, target.value]]))}
      />
    </div>
  );
}

/** Monaco is fetched once its place has been painted, which on a phone may be never. */
export function CodeArea({ file }: { readonly file: string }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const [state, setState] = useState<"loading" | "ready" | "failed">("loading");
  const hasFiles = file !== "";

  useEffect(() => {
    const element = host.current;
    if (!element || !hasFiles) return;
    const mounted = new AbortController();
    const observer = new IntersectionObserver(async (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      const module = await import("./monaco/mount.ts").catch(() => undefined);
      if (mounted.signal.aborted) return;
      module?.mountEditor(element, mounted.signal);
      setState(module ? "ready" : "failed");
    });
    observer.observe(element);
    return () => {
      observer.disconnect();
      mounted.abort();
    };
  }, [hasFiles]);

  return (
    <>
      <div ref={host} className="editor-host" />
      {state === "loading" && <StandIn file={file} />}
      {state === "failed" && <PlainEditor file={file} />}
    </>
  );
}
