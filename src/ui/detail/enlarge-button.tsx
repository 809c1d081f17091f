import { ChevronsDown, ChevronsUp } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../primitives/button.tsx";
import { useView } from "../session/view.ts";

export function EnlargeButton(): ReactNode {
  const enlarged = useView((view) => view.detailsEnlarged);
  return (
    <IconButton
      className="enlarge-button"
      size="small"
      icon={enlarged ? ChevronsDown : ChevronsUp}
      label={enlarged ? "Shrink the details" : "Enlarge the details"}
      onClick={() => useView.setState({ detailsEnlarged: !enlarged })}
    />
  );
}
