import type { ComponentType } from "react";
import type { ViewId } from "../session/selection.ts";

/** One way to look at the run. All views share the session's selection. */
export interface View {
  readonly id: ViewId;
  readonly label: string;
  /** It fills a box that scrolls, and may be lazy. */
  readonly Panel: ComponentType;
  /** Shown after the label, such as a count. */
  readonly Badge?: ComponentType;
  /** Shown in the bar of tabs while the view is open. */
  readonly Controls?: ComponentType;
  /** Takes the place of the usual details. */
  readonly Details?: ComponentType;
}
