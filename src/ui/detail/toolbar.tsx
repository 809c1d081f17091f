import type { ReactNode } from "react";
import { Checkbox } from "../primitives/field.tsx";
import type { SelectedPass } from "../session/selection.ts";
import { useView } from "../session/view.ts";

export function passName({ step, passIndex }: SelectedPass): string {
  return `Step ${step.name}, pass ${passIndex + 1}`;
}

/** Says what a tab shows, beside its controls. */
export function Toolbar({
  caption,
  children,
}: {
  readonly caption: ReactNode;
  readonly children?: ReactNode;
}): ReactNode {
  return (
    <div className="toolbar">
      <p>{caption}</p>
      {children}
    </div>
  );
}

export function NoiseToggle(): ReactNode {
  const showNoise = useView((view) => view.showNoise);
  return (
    <Checkbox checked={showNoise} onChange={(checked) => useView.setState({ showNoise: checked })}>
      Uids and timestamps
    </Checkbox>
  );
}
