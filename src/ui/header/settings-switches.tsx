import type { ReactNode } from "react";
import { CROSSPLANE_VERSIONS, type CrossplaneVersion, type World } from "../../trace/trace.ts";
import { Menu, MenuItem } from "../primitives/menu.tsx";
import { Segmented } from "../primitives/segmented.tsx";
import { editFiles } from "../session/edit-files.ts";
import { settingsFile, useExamples } from "../session/examples.ts";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";

const VERSIONS: Record<CrossplaneVersion, string> = {
  "v2.4": "Watches required resources, and prefetches them",
  "v2.3": "Sees a changed requirement only when a timer fires",
  "v1.20": "Knows only extra_resources, and has no capabilities",
};

const WORLD_OPTIONS: readonly { value: World; label: string; title: string }[] = [
  { value: "cluster", label: "Cluster", title: "Crossplane's controller over time, with watches, scopes and RBAC" },
  { value: "render", label: "Render", title: "One reconcile against a bag of objects, as crossplane render does" },
];

/** A top-level setting as the example's settings spell it now, so that a switch moves before its run has finished. */
function useWritten(name: string): string | undefined {
  const pattern = new RegExp(`^${name}: *["']?([\\w.]+)`, "m");
  const file = useExamples(settingsFile);
  return useWorkspace((workspace) => pattern.exec(workspace.files.get(file) ?? "")?.[1]);
}

function change(name: string, value: string): void {
  void editFiles(`Set ${name} to ${value}`, ({ setSetting }, files) =>
    setSetting(files, [name], value, settingsFile()),
  );
}

export function SettingsSwitches(): ReactNode {
  const [writtenVersion, writtenWorld] = [useWritten("crossplane"), useWritten("world")];
  const ranVersion = useSession((session) => session.trace?.crossplane);
  const ranWorld = useSession((session) => session.trace?.world);
  const version = CROSSPLANE_VERSIONS.find((known) => known === writtenVersion) ?? ranVersion ?? "v2.4";
  const world = WORLD_OPTIONS.find(({ value }) => value === writtenWorld)?.value ?? ranWorld ?? "cluster";
  return (
    <>
      <Menu trigger={`Crossplane ${version}`}>
        {CROSSPLANE_VERSIONS.map((option) => (
          <MenuItem
            key={option}
            checked={option === version}
            description={VERSIONS[option]}
            onSelect={() => change("crossplane", option)}
          >
            {option}
          </MenuItem>
        ))}
      </Menu>
      <Segmented label="World" options={WORLD_OPTIONS} value={world} onChange={(value) => change("world", value)} />
    </>
  );
}
