import type { ReactNode } from "react";
import { showTab } from "../editor/tabs.ts";
import { useView } from "../session/view.ts";
import { useWorkspace } from "../workspace/store.ts";
import type { Block, Span } from "./lesson.ts";

/** Code that names one of the open files shows that file. */
function Code({ text }: { readonly text: string }): ReactNode {
  const isFile = useWorkspace(({ files }) => files.has(text));
  if (!isFile) return <code>{text}</code>;
  function show(): void {
    showTab({ file: text });
    useView.setState({ pane: "files" });
  }
  return (
    <button type="button" className="link" onClick={show}>
      <code>{text}</code>
    </button>
  );
}

function spanOf({ type, text }: Span, key: number): ReactNode {
  if (type === "code") return <Code key={key} text={text} />;
  return type === "strong" ? <strong key={key}>{text}</strong> : text;
}

function blockOf(block: Block, key: number): ReactNode {
  if (block.type === "listing") return <pre key={key}>{block.text}</pre>;
  if (block.type === "paragraph") return <p key={key}>{block.spans.map(spanOf)}</p>;
  return (
    <p key={key} className="lesson-aside" role="note">
      <strong>Where the docs differ</strong>
      {block.spans.map(spanOf)}
    </p>
  );
}

export function Prose({ blocks }: { readonly blocks: readonly Block[] }): ReactNode {
  return <div className="lesson-prose">{blocks.map(blockOf)}</div>;
}
