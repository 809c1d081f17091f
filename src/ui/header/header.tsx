import { CircleHelp, Moon, Sun } from "lucide-react";
import { lazy, type ReactNode, useState } from "react";
import { inspectorLogOf } from "../../scenario/imports/inspector-log.ts";
import { ImportButton } from "../import/import-button.tsx";
import { LessonsMenu } from "../lessons/lessons-menu.tsx";
import { Boundary } from "../primitives/boundary.tsx";
import { Button, IconButton } from "../primitives/button.tsx";
import { RailButton } from "../rail/rail-region.tsx";
import { ShareButton } from "../share/share-button.tsx";
import { toggleTheme, useTheme } from "../theme/store.ts";
import { DraftsMenu } from "../workspace/drafts-menu.tsx";
import { ExamplesMenu } from "../workspace/examples-menu.tsx";
import { useWorkspace } from "../workspace/store.ts";
import { SettingsSwitches } from "./settings-switches.tsx";
import "./header.css";

const AboutDialog = lazy(async () => ({ default: (await import("./about-dialog.tsx")).AboutDialog }));

function ThemeButton(): ReactNode {
  const dark = useTheme(({ theme }) => theme === "dark");
  return (
    <IconButton icon={dark ? Sun : Moon} label={`Use the ${dark ? "light" : "dark"} theme`} onClick={toggleTheme} />
  );
}

/** An example of the gallery and a lesson show their own. */
function Title(): ReactNode {
  const title = useWorkspace(({ origin, title }) => origin.type !== "example" && origin.type !== "lesson" && title);
  return title && <p className="header-title">{title}</p>;
}

export function Header(): ReactNode {
  const [showsAbout, setShowsAbout] = useState(false);
  // A log of a live cluster has no settings to change.
  const simulated = useWorkspace(({ files }) => inspectorLogOf(files) === undefined);
  return (
    <header className="header">
      <Button className="skip" onClick={() => document.getElementById("passes")?.focus()}>
        Skip to the passes
      </Button>
      <RailButton />
      <h1 className="brand">
        <img src="./icon.svg" alt="" width={20} height={20} />
        Fixpoint
      </h1>
      <Title />
      <div className="header-open">
        <ExamplesMenu />
        <LessonsMenu />
        <DraftsMenu />
      </div>
      {simulated && (
        <div className="header-settings">
          <SettingsSwitches />
        </div>
      )}
      <div className="header-actions">
        <IconButton icon={CircleHelp} label="About Fixpoint" onClick={() => setShowsAbout(true)} />
        <ThemeButton />
        <ImportButton />
        <ShareButton />
      </div>
      <Boundary name="The dialog" resetKey={showsAbout}>
        {showsAbout && <AboutDialog onClose={() => setShowsAbout(false)} />}
      </Boundary>
    </header>
  );
}
