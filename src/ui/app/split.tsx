import type { ReactNode } from "react";
import { Group, type LayoutStorage, Panel, Separator, useDefaultLayout } from "react-resizable-panels";

/** Pane sizes are not worth an error when storage is blocked or full. */
const storage: LayoutStorage = {
  getItem(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  setItem(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
      // The sizes then last until the page is closed.
    }
  },
};

interface SplitProps {
  readonly id: string;
  readonly label: string;
  readonly orientation: "horizontal" | "vertical";
  /** The first pane's share, in percent. */
  readonly share: number;
  readonly children: readonly [ReactNode, ReactNode];
}

export function Split({ id, label, orientation, share, children: [first, second] }: SplitProps): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id, storage, onlySaveAfterUserInteractions: true });
  const minSize = orientation === "horizontal" ? 280 : 36;
  return (
    <Group id={id} orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      <Panel id={`${id}-first`} defaultSize={`${share}%`} minSize={minSize}>
        {first}
      </Panel>
      <Separator className="split-handle" aria-label={label} />
      <Panel id={`${id}-second`} minSize={minSize}>
        {second}
      </Panel>
    </Group>
  );
}
