import type { ReactNode } from "react";
import { Checkbox } from "../primitives/field.tsx";
import { Segmented } from "../primitives/segmented.tsx";
import type { DetailTab, SelectedPass } from "../session/selection.ts";
import { select } from "../session/store.ts";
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

interface FormSwitchProps {
  readonly forms: readonly { readonly value: DetailTab; readonly label: string }[];
  readonly value: DetailTab;
}

/** Chooses between the two forms of one tab. */
export function FormSwitch({ forms, value }: FormSwitchProps): ReactNode {
  return <Segmented label="Show" size="small" options={forms} value={value} onChange={(tab) => select({ tab })} />;
}

export function NoiseToggle(): ReactNode {
  const showNoise = useView((view) => view.showNoise);
  return (
    <Checkbox checked={showNoise} onChange={(checked) => useView.setState({ showNoise: checked })}>
      Uids and timestamps
    </Checkbox>
  );
}
