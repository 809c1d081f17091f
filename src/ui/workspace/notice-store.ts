import { create } from "zustand";

export interface Notice {
  /** A notice replaces the last one on its topic. */
  readonly topic: "address" | "storage" | "tabs" | "folder" | "save" | "import" | "update";
  readonly tone: "bad" | "warn" | "accent";
  readonly text: string;
}

export const useNotices = create<{ readonly notices: readonly Notice[] }>(() => ({ notices: [] }));

export function notify(notice: Notice): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter(({ topic }) => topic !== notice.topic), notice],
  }));
}

export function dismiss(...topics: readonly Notice["topic"][]): void {
  const { notices } = useNotices.getState();
  const kept = notices.filter(({ topic }) => !topics.includes(topic));
  if (kept.length < notices.length) useNotices.setState({ notices: kept });
}
