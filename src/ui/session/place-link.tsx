import type { ReactNode } from "react";
import type { SourceRange } from "../../kube/source.ts";
import { place } from "../wording.ts";
import { useWorkspace } from "../workspace/store.ts";
import { useView } from "./view.ts";

export function PlaceLink({ range, label }: { readonly range: SourceRange; readonly label?: string }): ReactNode {
  function show(): void {
    useView.setState({ pane: "files" });
    useWorkspace.getState().reveal(range);
  }
  return (
    <button type="button" className="link" onClick={show}>
      {label ?? place(range)}
    </button>
  );
}
