import { create } from "zustand";

export type Pane = "lesson" | "rail" | "passes" | "files" | "findings";

interface View {
  /** Whether objects show their uids, resource versions and timestamps. */
  readonly showNoise: boolean;
  /** What a narrow screen shows, having room for only one. */
  readonly pane: Pane;
  readonly railFolded: boolean;
  readonly passesFilter: string;
  readonly detailsEnlarged?: boolean;
  /** Why the last button did nothing. */
  readonly refusal?: string;
}

export const useView = create<View>(() => ({ showNoise: false, railFolded: false, passesFilter: "", pane: "passes" }));
