import { Braces, WandSparkles } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { languageNamed } from "../../functions/registry.ts";
import { Button } from "../primitives/button.tsx";
import { Menu, MenuButton, MenuItem } from "../primitives/menu.tsx";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";
import { rolesByFile, syntaxOf } from "./file-kinds.ts";
import { HistoryButtons } from "./history-buttons.tsx";
import { blockOf, nameOfBlock, showTab, type Tab, useTabs } from "./tabs.ts";

const TRAVELLED = { undo: "Undone: ", redo: "Redone: ", none: "" };

function OpenInlined({ file }: { readonly file: string }): ReactNode {
  const blocks = useTabs((tabs) => tabs.blocks.get(file)) ?? [];
  const [first] = blocks;
  if (!first) return null;
  const look = { size: "small", variant: "ghost", icon: Braces } as const;
  if (blocks.length === 1) {
    return (
      <Button {...look} onClick={() => showTab({ file, block: first.id })}>
        Open {languageNamed(first.language)?.name} in its own tab
      </Button>
    );
  }
  return (
    <Menu align="end" trigger={<MenuButton {...look}>Open code in its own tab</MenuButton>}>
      {blocks.map((block) => (
        <MenuItem key={block.id} description={`Line ${block.line}`} onSelect={() => showTab({ file, block: block.id })}>
          {nameOfBlock(block, blocks)}
        </MenuItem>
      ))}
    </Menu>
  );
}

function FormatButton({ tab }: { readonly tab: Tab }): ReactNode {
  const [busy, setBusy] = useState(false);
  async function format(): Promise<void> {
    setBusy(true);
    try {
      await (await import("./monaco/format.ts")).formatTab(tab);
    } finally {
      setBusy(false);
    }
  }
  return (
    <Button size="small" variant="ghost" icon={WandSparkles} title="Shift+Alt+F" aria-busy={busy} onClick={format}>
      {busy ? "Formatting…" : "Format"}
    </Button>
  );
}

export function EditorFooter({ tab }: { readonly tab: Tab }): ReactNode {
  const undoable = useWorkspace((workspace) => workspace.undoable);
  const roles = useSession(({ outline }) => outline?.roles);
  const block = useTabs((tabs) => blockOf(tab, tabs));
  const remark = useTabs((tabs) => tabs.remark);
  const role = useMemo(() => rolesByFile(roles), [roles]).get(tab.file);
  const syntax = block?.language ?? syntaxOf(tab.file);
  const about = block ? `Edits go into ${tab.file}` : [tab.file, role].filter(Boolean).join(" · ");
  const news = remark ?? (undoable && TRAVELLED[undoable.direction ?? "none"] + undoable.label);
  return (
    <div className="editor-footer">
      <span className="editor-news" aria-live="polite" title={news}>
        {news}
      </span>
      <span className="editor-about" title={about}>
        {!news && about}
      </span>
      <span className="editor-way-out">Esc, then Tab to leave</span>
      <HistoryButtons />
      {!block && <OpenInlined file={tab.file} />}
      {languageNamed(syntax)?.formats && <FormatButton tab={tab} />}
    </div>
  );
}
