import { create } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { languageNamed } from "../../functions/registry.ts";
import type { Files } from "../../kube/source.ts";
import type { InlinedCode } from "../../scenario/edits/inlined.ts";
import { useWorkspace } from "../workspace/store.ts";
import { inTabOrder } from "./file-kinds.ts";

/** A file, or with `block` a piece of code that is inlined in it. */
export interface Tab {
  readonly file: string;
  readonly block?: string;
}

interface Tabs {
  /** The code inlined in each file that has been shown. The editor fills it in once it has loaded. */
  readonly blocks: ReadonlyMap<string, readonly InlinedCode[]>;
  /** Tabs that the user has opened, beyond those that always show. */
  readonly opened: readonly Tab[];
  /** The inlined code that is on screen, as long as its file is the chosen one. */
  readonly inlined?: Tab;
  /** Why a command did nothing. It shows until the next edit. */
  readonly remark?: string;
}

export const useTabs = create<Tabs>(() => ({ blocks: new Map(), opened: [] }));

useWorkspace.subscribe(({ origin, files, file }, before) => {
  if (origin !== before.origin) useTabs.setState(useTabs.getInitialState(), true);
  else if (useTabs.getState().remark && (files !== before.files || file !== before.file)) {
    useTabs.setState({ remark: undefined });
  }
});

export function keyOf({ file, block }: Tab): string {
  return block === undefined ? file : `${file}\n${block}`;
}

export function blockOf({ file, block }: Tab, { blocks } = useTabs.getState()): InlinedCode | undefined {
  return blocks.get(file)?.find(({ id }) => id === block);
}

let ordered: { readonly files: Files; readonly paths: readonly string[] } = { files: new Map(), paths: [] };

/** The same list for as long as no file is added or removed, so that typing sorts and renders nothing. */
export function pathsOf(files: Files): readonly string[] {
  if (files === ordered.files) return ordered.paths;
  const same = files.size === ordered.paths.length && ordered.paths.every((path) => files.has(path));
  ordered = { files, paths: same ? ordered.paths : inTabOrder(files.keys()) };
  return ordered.paths;
}

function chosenFile({ files, file } = useWorkspace.getState()): string {
  return file !== undefined && files.has(file) ? file : (pathsOf(files)[0] ?? "");
}

export function activeTab(file = chosenFile(), tabs = useTabs.getState()): Tab {
  return tabs.inlined?.file === file && blockOf(tabs.inlined, tabs) ? tabs.inlined : { file };
}

export function useActiveTab(): Tab {
  const file = useWorkspace(chosenFile);
  return useTabs(useShallow((tabs) => activeTab(file, tabs)));
}

export function showTab(tab: Tab): void {
  useTabs.setState(({ opened }) => ({
    inlined: tab.block === undefined ? undefined : tab,
    opened: opened.some((other) => keyOf(other) === keyOf(tab)) ? opened : [...opened, tab],
  }));
  useWorkspace.setState({ file: tab.file });
}

/** The line that the cursor was last put on, in a file and not in its inlined code. It draws nothing, so it is no state. */
let cursor: { readonly file: string; readonly line: number } | undefined;

export function noteCursor({ file, block }: Tab, line: number): void {
  const inlined = blockOf({ file, block });
  cursor = { file, line: inlined ? inlined.line + (inlined.lineForLine ? line - 1 : 0) : line };
}

/** Where a link opens: the file on screen, at the line that was last chosen in it. */
export function selectedLine(): { readonly file: string; readonly line: number } {
  const file = chosenFile();
  const { revealed } = useWorkspace.getState();
  return { file, line: [cursor, revealed].find((place) => place?.file === file)?.line ?? 1 };
}

export function closeTab(tab: Tab): void {
  useTabs.setState(({ opened }) => ({
    inlined: undefined,
    opened: opened.filter((other) => keyOf(other) !== keyOf(tab)),
  }));
}

export function nameOfBlock(block: InlinedCode, siblings: readonly InlinedCode[]): string {
  const ofStep = siblings.filter(({ step }) => step === block.step);
  const number = ofStep.length > 1 ? `-${ofStep.indexOf(block) + 1}` : "";
  return `${block.step}${number}${languageNamed(block.language)?.extensions[0]}`;
}
