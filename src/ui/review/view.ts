import { lazy } from "react";
import type { View } from "../app/view.ts";
import { ReviewBadge } from "./review-badge.tsx";

export const REVIEW: View = {
  id: "review",
  label: "Review",
  Panel: lazy(async () => ({ default: (await import("./review-panel.tsx")).ReviewPanel })),
  Badge: ReviewBadge,
};
