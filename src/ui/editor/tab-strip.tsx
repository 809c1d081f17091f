import { Braces } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from "react";
import { useShallow } from "zustand/react/shallow";
import { baseName } from "../../scenario/paths.ts";
import { useHasRail } from "../rail/presence.ts";
import { useExamples } from "../session/examples.ts";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";
import { diagnosticsOf } from "./diagnostics.ts";
import { blockOf, keyOf, nameOfBlock, pathsOf, showTab, type Tab, useTabs } from "./tabs.ts";

const PEEK_PX = 56;

function useShownTabs(active: Tab): (Tab & { readonly label: string })[] {
  const paths = useWorkspace(({ files }) => pathsOf(files));
  const tabs = useTabs();
  const visited = new Set([active, ...tabs.opened].map(({ file }) => file));
  const hasRail = useHasRail();
  const own = useExamples(useShallow(({ open }) => [open?.xr, open?.composition]));
  // The rail has every file, so the tabs are those in hand.
  const shown = paths.filter((path) => !hasRail || own.includes(path) || visited.has(path));
  const names = shown.map(baseName);
  return shown.flatMap((file) => {
    const name = baseName(file);
    const inlined = tabs.opened.flatMap((tab) => {
      const block = tab.file === file && blockOf(tab, tabs);
      return block ? [{ ...tab, label: nameOfBlock(block, tabs.blocks.get(file) ?? []) }] : [];
    });
    return [{ file, label: names.indexOf(name) === names.lastIndexOf(name) ? name : file }, ...inlined];
  });
}

function useTones(): ReadonlyMap<string, "bad" | "warn"> {
  const problem = useSession((session) => session.problem);
  const findings = useSession((session) => session.findings);
  return useMemo(() => {
    const tones = new Map<string, "bad" | "warn">();
    for (const { severity, range } of diagnosticsOf({ problem, findings })) {
      if (severity === "error") tones.set(range.file, "bad");
      else if (severity === "warning" && !tones.has(range.file)) tones.set(range.file, "warn");
    }
    return tones;
  }, [problem, findings]);
}

interface TabStripProps {
  readonly active: Tab;
  readonly panelId: string;
  readonly onRename: () => void;
}

export function TabStrip({ active, panelId, onRename }: TabStripProps): ReactNode {
  const tabs = useShownTabs(active);
  const tones = useTones();
  const list = useRef<HTMLDivElement>(null);
  const current = tabs.findIndex((tab) => keyOf(tab) === keyOf(active));

  useEffect(() => {
    const strip = list.current;
    const button = strip?.children[current];
    if (!strip || !(button instanceof HTMLElement)) return;
    // Part of each neighbour stays in view, to show that there are more.
    const least = button.offsetLeft + button.offsetWidth + PEEK_PX - strip.clientWidth;
    strip.scrollLeft = Math.min(Math.max(strip.scrollLeft, least), button.offsetLeft - PEEK_PX);
    if (strip.contains(document.activeElement)) button.focus({ preventScroll: true });
  }, [current]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "F2") onRename();
    const moves = new Map(Object.entries({ ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: -1 }));
    const next = tabs.at((moves.get(event.key) ?? 0) % tabs.length);
    if (!moves.has(event.key) || !next) return;
    event.preventDefault();
    showTab({ file: next.file, block: next.block });
  }

  return (
    <div
      ref={list}
      className="tabs-list file-tabs"
      role="tablist"
      aria-label="Files"
      onKeyDown={onKeyDown}
      onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
    >
      {tabs.map(({ label, ...tab }, index) => {
        const tone = tab.block === undefined ? tones.get(tab.file) : undefined;
        return (
          <button
            key={keyOf(tab)}
            type="button"
            role="tab"
            className="tab"
            title={tab.block === undefined ? tab.file : `Inlined in ${tab.file}`}
            aria-selected={index === current}
            aria-controls={panelId}
            aria-description={tone && (tone === "bad" ? "Has errors" : "Has warnings")}
            tabIndex={index === current ? 0 : -1}
            data-tone={tone}
            onClick={() => showTab(tab)}
            onDoubleClick={onRename}
          >
            {tab.block !== undefined && <Braces aria-hidden />}
            {label}
          </button>
        );
      })}
    </div>
  );
}
