import { structuredPatch } from "diff";
import type { ReactNode } from "react";
import { Button } from "../primitives/button.tsx";
import { Dialog } from "../primitives/dialog.tsx";
import { resolveConflict, useFolder } from "./folder.ts";
import { useWorkspace } from "./store.ts";
import "./conflict-dialog.css";

/** The stretches in which two texts differ, as unified diff lines. */
function differingLines(page: string, disk: string): string[] {
  const hunks = structuredPatch("", "", page, disk, "", "", { context: 2, maxEditLength: 2000 })?.hunks;
  const marked = (text: string, sign: string): string[] => text.split("\n").map((line) => sign + line);
  if (!hunks) return [...marked(page, "-"), ...marked(disk, "+")];
  return hunks.flatMap(({ lines }, index) => (index > 0 ? [" ⋯", ...lines] : lines));
}

const SIDES = [
  { side: "page", sign: "-", heading: "In this page", keep: "Keep the page's lines" },
  { side: "disk", sign: "+", heading: "On disk", keep: "Keep the disk's lines" },
] as const;

function Conflict({ path }: { readonly path: string }): ReactNode {
  const texts = {
    page: useWorkspace(({ files }) => files.get(path)),
    disk: useFolder(({ served }) => served?.files.get(path)),
  };
  const lines = differingLines(texts.page ?? "", texts.disk ?? "").map((line, key) => ({ line, key }));
  return (
    <section className="conflict" aria-label={path}>
      <h3>
        <code>{path}</code>
      </h3>
      {SIDES.map(({ side, sign, heading, keep }) => (
        <figure key={side} aria-label={heading}>
          <figcaption>
            {heading}
            <Button size="small" onClick={() => resolveConflict(path, side)}>
              {texts[side] === undefined ? "Remove it here too" : keep}
            </Button>
          </figcaption>
          <pre>
            {texts[side] === undefined && "The file is deleted."}
            {lines.map(({ line, key }) => {
              if (line.startsWith(sign)) return <mark key={key}>{`${line.slice(1)}\n`}</mark>;
              return line.startsWith(" ") && `${line.slice(1)}\n`;
            })}
          </pre>
        </figure>
      ))}
    </section>
  );
}

interface ConflictDialogProps {
  readonly paths: readonly string[];
  readonly onClose: () => void;
}

export default function ConflictDialog({ paths, onClose }: ConflictDialogProps): ReactNode {
  return (
    <Dialog
      size="wide"
      title="Changed in both places"
      description="Choose whose lines stay where the edits overlap. All other edits are merged, and nothing is written until you save."
      onClose={onClose}
    >
      {paths.map((path) => (
        <Conflict key={path} path={path} />
      ))}
    </Dialog>
  );
}
