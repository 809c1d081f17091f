import { PassesFilter, PassesPanel } from "../passes/passes-panel.tsx";
import { RESOURCES } from "../resources/view.tsx";
import { REVIEW } from "../review/view.ts";
import type { ViewId } from "../session/selection.ts";
import type { View } from "./view.ts";

const PASSES: View = { id: "passes", label: "Passes", Panel: PassesPanel, Controls: PassesFilter };

export const VIEWS: readonly View[] = [PASSES, RESOURCES, REVIEW];

export function viewOf(id: ViewId | undefined): View {
  return VIEWS.find((view) => view.id === id) ?? PASSES;
}
