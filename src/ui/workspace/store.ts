import { create } from "zustand";
import type { Files, SourceRange, TextEdit } from "../../kube/source.ts";
import { applyChanges, type Changes, changesOfEdits } from "./changes.ts";
import {
  type Action,
  actionOf,
  type Direction,
  directionOfTyping,
  exampleAfter,
  type History,
  NO_HISTORY,
  travel,
} from "./history.ts";

export interface Origin {
  readonly type: "example" | "lesson" | "draft" | "link" | "import" | "folder";
  /** Changes whenever other files are opened, and never on an edit. */
  readonly id: string;
  /** Which example, lesson or folder. */
  readonly name?: string;
  /** The server's id for the folder. */
  readonly folder?: string;
}

/** What the user is looking at. A reload and a draft keep it. */
export interface Focus {
  /** The selection as text, which links carry too. */
  readonly selection?: string;
  /** The file that the user chose to look at. */
  readonly file?: string;
  /** The id of the example that is open, of those that the files hold. */
  readonly example?: string;
}

/** What a draft keeps beside the files. */
export interface DraftDetails {
  readonly title?: string;
  /** In a served folder, the files on disk that the page's edits started from. */
  readonly disk?: Files;
  /** The files that the open ones are reviewed against. */
  readonly baseline?: Files;
  /** Files that came from an import or from the disk, and that the user has not edited here. */
  readonly imported: ReadonlySet<string>;
  /** Some of the files came from a link or an archive, and the user has not yet said that their code may run. */
  readonly untrusted: boolean;
  readonly history: History;
}

/** What comes with files that are being opened. */
export interface Opening extends Focus, Partial<DraftDetails> {
  /** The draft that they were read from. */
  readonly draft?: { readonly id: string; readonly savedAt: number };
  readonly revealed?: SourceRange;
}

/** The user's files. Everything else on screen is derived from them. */
export interface Workspace extends Focus, DraftDetails {
  /** Empty until the address has been read. */
  readonly files: Files;
  readonly origin: Origin;
  readonly opening: Opening;
  /** The files are still those of the example, lesson or link. */
  readonly pristine: boolean;
  /** The place that the editor was last asked to show. */
  readonly revealed?: SourceRange;
  /** The last change, unless that was typing. With a direction, it was an undo or a redo. */
  readonly undoable?: Action & { readonly direction?: Direction };
  /** Replaces the files with others. The draft that was open is kept, and can be gone back to. */
  open(files: Files, origin: Origin, opening?: Opening): void;
  /** Changes the files as one action that can be undone. The label says what was done. */
  edit(edits: readonly TextEdit[], label?: string): void;
  /** Writes and removes whole files. Without a label it is typing, which the editor undoes. */
  change(changes: Changes, label?: string): void;
  undo(): void;
  redo(): void;
  reveal(range: SourceRange): void;
  setSelection(selection: string | undefined): void;
  openExample(example: string | undefined): void;
  setBaseline(baseline: Files | undefined): void;
  trust(): void;
}

function travelled({ files, history: past, example }: Workspace, direction: Direction): Partial<Workspace> {
  const { history, action } = travel(files, past, direction);
  if (!action) return { history };
  return {
    history,
    example: exampleAfter(action, example),
    files: applyChanges(files, action.after),
    pristine: false,
    undoable: { ...action, direction },
  };
}

function changed(workspace: Workspace, wanted: Changes, label: string | undefined): Partial<Workspace> {
  const { files, history, imported } = workspace;
  const changes = new Map([...wanted].filter(([path, text]) => text !== files.get(path)));
  if (changes.size === 0) return workspace;
  const direction = label === undefined ? directionOfTyping(history, changes) : undefined;
  const action = label === undefined ? undefined : actionOf(files, changes, label);
  // A deleted file stays listed, so that it is still an import when the deletion is undone.
  const isEdited = (path: string): boolean => changes.get(path) !== undefined;
  return {
    ...(direction && { history: travel(files, history, direction).history }),
    ...(action && {
      history: { undo: [...history.undo, action], redo: [] },
      example: exampleAfter(action, workspace.example),
    }),
    ...([...changes.keys()].some((path) => isEdited(path) && imported.has(path)) && {
      imported: new Set([...imported].filter((path) => !isEdited(path))),
    }),
    files: applyChanges(files, changes),
    pristine: false,
    undoable: action,
  };
}

export const useWorkspace = create<Workspace>((set, get) => ({
  files: new Map(),
  origin: { type: "draft", id: "" },
  opening: {},
  pristine: true,
  imported: new Set(),
  untrusted: false,
  history: NO_HISTORY,
  open: (files, origin, opening = {}) => {
    const { title, selection, file, example, disk, baseline = disk ?? files, revealed, history = NO_HISTORY } = opening;
    set({
      ...{ files, opening, title, selection, file, example, disk, baseline, revealed, history },
      origin: { ...origin },
      pristine: opening.draft === undefined,
      imported: opening.imported ?? new Set(origin.type === "import" || origin.type === "folder" ? files.keys() : []),
      untrusted: opening.untrusted ?? origin.type === "link",
      undoable: undefined,
    });
  },
  edit: (edits, label) => {
    const changes = changesOfEdits(get().files, edits);
    get().change(changes, label ?? `Changed ${[...changes.keys()].join(", ")}`);
  },
  change: (changes, label) => set((workspace) => changed(workspace, changes, label)),
  undo: () => set((workspace) => travelled(workspace, "undo")),
  redo: () => set((workspace) => travelled(workspace, "redo")),
  reveal: (revealed) =>
    set(({ files, file }) => ({ revealed: { ...revealed }, file: files.has(revealed.file) ? revealed.file : file })),
  setSelection: (selection) => set({ selection }),
  openExample: (example) => set({ example }),
  setBaseline: (baseline) => set({ baseline }),
  trust: () => set({ untrusted: false }),
}));
