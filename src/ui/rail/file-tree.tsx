import { useVirtualizer } from "@tanstack/react-virtual";
import { ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useId, useMemo, useRef, useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { diagnosticsOf } from "../editor/diagnostics.ts";
import { pathsOf, showTab, useActiveTab } from "../editor/tabs.ts";
import { matcher } from "../primitives/filter.tsx";
import { Empty, ToneIcon } from "../primitives/notice.tsx";
import { type Session, useSession } from "../session/store.ts";
import { useView } from "../session/view.ts";
import { useWorkspace } from "../workspace/store.ts";
import { type FileRow, rowsOf, treeOf, withFolders } from "./file-rows.ts";

const ROW_PX = 24;
const INDENT_PX = 12;

function usePathsWithFolders(select: (session: Session) => readonly string[]): ReadonlySet<string> {
  const paths = useSession(useShallow(select));
  return useMemo(() => withFolders(paths), [paths]);
}

function filesWithErrors(session: Session): string[] {
  return diagnosticsOf(session).flatMap(({ severity, range }) => (severity === "error" ? range.file : []));
}

export function FileTree({ filter }: { readonly filter: string }): ReactNode {
  const paths = useWorkspace(({ files }) => pathsOf(files));
  const { file: shown } = useActiveTab();
  const read = usePathsWithFolders(({ outline }) => outline?.filesRead ?? []);
  const faulty = usePathsWithFolders(filesWithErrors);
  const [toggled, setToggled] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [cursor, setCursor] = useState<string>();
  const tree = useMemo(() => treeOf(paths.filter(matcher(filter))), [paths, filter]);
  const rows = useMemo(() => {
    const isOpen = (path: string): boolean =>
      filter.trim() !== "" || (toggled.get(path) ?? (read.has(path) || shown.startsWith(path)));
    return [...rowsOf(tree, isOpen)];
  }, [tree, filter, toggled, read, shown]);

  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 8,
  });
  const current = Math.max(
    0,
    rows.findIndex(({ path }) => path === (cursor ?? shown)),
  );
  const follow = useEffectEvent((path: string) => {
    setCursor(undefined);
    const index = rows.findIndex((row) => row.path === path);
    if (index >= 0) virtual.scrollToIndex(index);
  });
  useEffect(() => follow(shown), [shown]);

  function choose({ path, open }: FileRow): void {
    setCursor(path);
    if (open !== undefined) setToggled(new Map(toggled).set(path, !open));
    else {
      showTab({ file: path });
      useView.setState({ pane: "files" });
    }
  }

  function moveTo(index: number): void {
    const row = rows[index];
    if (!row) return;
    setCursor(row.path);
    virtual.scrollToIndex(index);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const row = rows[current];
    if (!row || event.altKey || event.metaKey) return;
    const parent = (): number => rows.slice(0, current).findLastIndex(({ depth }) => depth < row.depth);
    const actions: Record<string, () => void> = {
      ArrowDown: () => moveTo(current + 1),
      ArrowUp: () => moveTo(current - 1),
      Home: () => moveTo(0),
      End: () => moveTo(rows.length - 1),
      ArrowRight: () => (row.open === false ? choose(row) : row.open && moveTo(current + 1)),
      ArrowLeft: () => (row.open ? choose(row) : moveTo(parent())),
      Enter: () => choose(row),
      " ": () => choose(row),
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]?.();
  }

  if (rows.length === 0) return <Empty>No file matches.</Empty>;
  const items = virtual.getVirtualItems();
  return (
    <div
      ref={scroller}
      className="file-tree"
      role="tree"
      aria-label="File tree"
      tabIndex={0}
      aria-activedescendant={items.some(({ index }) => index === current) ? `${id}-${current}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: virtual.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rows[index];
          if (!row) return null;
          const { path, name, depth, open } = row;
          return (
            <button
              key={path}
              id={`${id}-${index}`}
              type="button"
              role="treeitem"
              className="file-row"
              tabIndex={-1}
              title={path}
              style={{ top: start, paddingLeft: 8 + depth * INDENT_PX }}
              aria-level={depth + 1}
              aria-posinset={row.position}
              aria-setsize={row.siblings}
              aria-expanded={open}
              aria-selected={path === shown}
              aria-description={open === undefined && read.has(path) ? "Read by the open example" : undefined}
              data-read={read.has(path) || undefined}
              data-cursor={index === current || undefined}
              onClick={() => {
                scroller.current?.focus({ preventScroll: true });
                choose(row);
              }}
            >
              {open === undefined ? <span className="file-dot" /> : <ChevronRight aria-hidden />}
              <span className="rail-name">{name}</span>
              {faulty.has(path) && !open && <ToneIcon tone="bad" label="Has errors" />}
            </button>
          );
        })}
      </div>
    </div>
  );
}
