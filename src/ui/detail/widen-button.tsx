import { CornerLeftUp } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../primitives/button.tsx";
import { selectCell } from "../session/selecting.ts";
import { useSession } from "../session/store.ts";
import { scopeOf } from "./tabs.ts";

/** The way from a part of a reconcile back to the whole of it. */
export function WidenButton(): ReactNode {
  const whole = useSession(({ selection }) => scopeOf(selection) === "reconcile");
  if (whole) return null;
  return (
    <Button
      className="widen-button"
      size="small"
      variant="ghost"
      icon={CornerLeftUp}
      onClick={() => selectCell({ tab: undefined })}
    >
      Whole reconcile
    </Button>
  );
}
