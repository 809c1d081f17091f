import { Pin, PinOff } from "lucide-react";
import type { ReactNode } from "react";
import { CROSSPLANE_VERSIONS, WORLDS } from "../../trace/trace.ts";
import { Button } from "../primitives/button.tsx";
import { Menu, MenuButton, MenuItem, MenuLabel, MenuSeparator } from "../primitives/menu.tsx";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";
import { type OtherSettings, type Reviews, useReviews } from "./store.ts";

const settingsName = ({ crossplane, world }: OtherSettings): string =>
  crossplane ? `Crossplane ${crossplane}` : `the ${world} world`;

function filesName({ unpinned, commit }: Reviews): string {
  if (unpinned) return "the pinned files";
  return commit ? `git HEAD (${commit.slice(0, 7)})` : "the files as opened";
}

export function useBaselineName(): string {
  return useReviews((reviews) => (reviews.other ? settingsName(reviews.other) : filesName(reviews)));
}

function pin(): void {
  const { files, baseline, setBaseline } = useWorkspace.getState();
  useReviews.setState(({ unpinned }) => ({ unpinned: unpinned ?? baseline }));
  setBaseline(files);
}

function unpin(): void {
  useWorkspace.getState().setBaseline(useReviews.getState().unpinned);
  useReviews.setState({ unpinned: undefined });
}

function BaselineMenu(): ReactNode {
  const [name, ownName, other] = [useBaselineName(), useReviews(filesName), useReviews((reviews) => reviews.other)];
  const [crossplane, world] = [useSession(({ trace }) => trace?.crossplane), useSession(({ trace }) => trace?.world)];
  const choices: OtherSettings[] = [
    ...CROSSPLANE_VERSIONS.filter((each) => each !== crossplane).map((each) => ({ crossplane: each })),
    ...WORLDS.filter((each) => each !== world).map((each) => ({ world: each })),
  ];
  return (
    <Menu trigger={<MenuButton size="small">Compared with {name}</MenuButton>}>
      <MenuItem
        checked={!other}
        description="What applying your edits does to a cluster that is Ready"
        onSelect={() => useReviews.setState({ other: undefined })}
      >
        With {ownName}
      </MenuItem>
      <MenuSeparator />
      <MenuLabel>The same files</MenuLabel>
      {choices.map((choice) => (
        <MenuItem
          key={settingsName(choice)}
          checked={settingsName(choice) === name}
          onSelect={() => useReviews.setState({ other: choice })}
        >
          With {settingsName(choice)}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function BaselineBar({ children }: { readonly children?: ReactNode }): ReactNode {
  const isEdited = useWorkspace(({ files, baseline }) => baseline !== files);
  const [isPinned, ofFiles] = [useReviews(({ unpinned }) => unpinned !== undefined), useReviews(({ other }) => !other)];
  return (
    <div className="review-bar">
      <BaselineMenu />
      {ofFiles && (isEdited || isPinned) && (
        // One button, so that the keyboard's focus stays on it.
        <Button size="small" variant="ghost" icon={isEdited ? Pin : PinOff} onClick={isEdited ? pin : unpin}>
          {isEdited ? "Pin these files as the baseline" : "Unpin"}
        </Button>
      )}
      {children}
    </div>
  );
}
