import { Columns2, Moon, Sun } from "lucide-react";
import { lazy, type ReactNode, useState } from "react";
import { ImportButton } from "../import/import-button.tsx";
import { Boundary } from "../primitives/boundary.tsx";
import { Button, IconButton } from "../primitives/button.tsx";
import { ShareButton } from "../share/share-button.tsx";
import { toggleTheme, useTheme } from "../theme/store.ts";
import { DraftsMenu } from "../workspace/drafts-menu.tsx";
import { ExamplesMenu } from "../workspace/examples-menu.tsx";
import { SettingsSwitches } from "./settings-switches.tsx";
import "./header.css";

const CompareDialog = lazy(async () => ({ default: (await import("../compare/compare-dialog.tsx")).CompareDialog }));

function CompareButton(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="ghost" icon={Columns2} onClick={() => setOpen(true)}>
        Compare
      </Button>
      {open && (
        <Boundary name="The comparison">
          <CompareDialog onClose={() => setOpen(false)} />
        </Boundary>
      )}
    </>
  );
}

function ThemeButton(): ReactNode {
  const dark = useTheme(({ theme }) => theme === "dark");
  return (
    <IconButton icon={dark ? Sun : Moon} label={`Use the ${dark ? "light" : "dark"} theme`} onClick={toggleTheme} />
  );
}

export function Header(): ReactNode {
  return (
    <header className="header">
      <Button className="skip" onClick={() => document.getElementById("passes")?.focus()}>
        Skip to the passes
      </Button>
      <h1 className="brand">
        <img src="./icon.svg" alt="" width={20} height={20} />
        Fixpoint
      </h1>
      <div className="header-open">
        <ExamplesMenu />
        <DraftsMenu />
      </div>
      <div className="header-settings">
        <SettingsSwitches />
        <CompareButton />
      </div>
      <div className="header-actions">
        <ThemeButton />
        <ImportButton />
        <ShareButton />
      </div>
    </header>
  );
}
