import { lazy, type ReactNode } from "react";
import { lastReconciles } from "../../trace/summarize.ts";
import type { View } from "../app/view.ts";
import { useSession } from "../session/store.ts";

function ResourceCount(): ReactNode {
  const trace = useSession((session) => session.trace);
  return trace && lastReconciles(trace).reduce((sum, { composed }) => sum + Object.keys(composed).length, 0);
}

export const RESOURCES: View = {
  id: "resources",
  label: "Resources",
  Panel: lazy(async () => ({ default: (await import("./resources-panel.tsx")).ResourcesPanel })),
  Badge: ResourceCount,
};
