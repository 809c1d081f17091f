import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { withCommas } from "../../kube/numerals.ts";
import { IconButton } from "../primitives/button.tsx";

interface StepperProps {
  readonly index: number;
  readonly total: number;
  readonly onChange: (index: number) => void;
}

/** At either end its button stays focusable, so that a keyboard user does not lose their place. */
export function Stepper({ index, total, onChange }: StepperProps): ReactNode {
  function go(to: number): void {
    if (to >= 0 && to < total) onChange(to);
  }
  return (
    <span className="stepper">
      <span>
        Reconcile {withCommas(index + 1)} of {withCommas(total)}
      </span>
      <IconButton
        size="small"
        icon={ChevronLeft}
        label="Previous reconcile"
        aria-disabled={index === 0}
        onClick={() => go(index - 1)}
      />
      <IconButton
        size="small"
        icon={ChevronRight}
        label="Next reconcile"
        aria-disabled={index === total - 1}
        onClick={() => go(index + 1)}
      />
    </span>
  );
}
