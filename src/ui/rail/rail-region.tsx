import { PanelLeftClose, PanelLeftOpen } from "lucide-react";
import { lazy, type ReactNode } from "react";
import { Boundary } from "../primitives/boundary.tsx";
import { IconButton } from "../primitives/button.tsx";
import { useView } from "../session/view.ts";
import { useWorkspace } from "../workspace/store.ts";
import { useHasRail } from "./presence.ts";

const Rail = lazy(() => import("./rail.tsx"));

export function RailRegion(): ReactNode {
  const origin = useWorkspace((workspace) => workspace.origin.id);
  const folded = useView((view) => view.railFolded);
  if (!useHasRail()) return null;
  return (
    <nav className="region rail-region" aria-label="Examples and files" data-folded={folded || undefined}>
      <Boundary name="The list of examples and files">
        <Rail key={origin} />
      </Boundary>
    </nav>
  );
}

export function RailButton(): ReactNode {
  const folded = useView((view) => view.railFolded);
  if (!useHasRail()) return null;
  return (
    <IconButton
      className="rail-button"
      icon={folded ? PanelLeftOpen : PanelLeftClose}
      label={`${folded ? "Show" : "Hide"} the examples and files`}
      aria-expanded={!folded}
      onClick={() => useView.setState({ railFolded: !folded })}
    />
  );
}
