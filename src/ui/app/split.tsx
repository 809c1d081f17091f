import { type ReactNode, useEffect } from "react";
import { Group, type LayoutStorage, Panel, Separator, useDefaultLayout, usePanelRef } from "react-resizable-panels";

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
  /** Shrinks the first pane to this share for as long as it is given. */
  readonly shrunkTo?: number;
  readonly children: readonly [ReactNode, ReactNode];
}

export function Split({ id, label, orientation, share, shrunkTo, children: [first, second] }: SplitProps): ReactNode {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id, storage, onlySaveAfterUserInteractions: true });
  const minSize = orientation === "horizontal" ? 280 : 36;
  const panel = usePanelRef();
  useEffect(() => {
    const before = shrunkTo === undefined ? undefined : panel.current?.getSize().asPercentage;
    if (before === undefined) return;
    panel.current?.resize(`${shrunkTo}%`);
    return () => panel.current?.resize(`${before}%`);
  }, [shrunkTo, panel]);
  return (
    <Group id={id} orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      <Panel id={`${id}-first`} panelRef={panel} defaultSize={`${share}%`} minSize={minSize}>
        {first}
      </Panel>
      <Separator className="split-handle" aria-label={label} />
      <Panel id={`${id}-second`} minSize={minSize}>
        {second}
      </Panel>
    </Group>
  );
}
