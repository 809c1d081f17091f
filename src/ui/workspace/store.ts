import { create } from "zustand";
import type { Files, SourceRange, TextEdit } from "../../kube/source.ts";
import { applyChanges, type Changes, changesOfEdits } from "./changes.ts";

export interface Origin {
  readonly type: "example" | "lesson" | "draft" | "link" | "import" | "folder";
  /** Changes whenever other files are opened, and never on an edit. */
  readonly id: string;
  /** Which example, lesson or folder. */
  readonly name?: string;
}

/** What comes with files that are being opened. */
export interface Opening {
  readonly title?: string;
  readonly selection?: string;
  readonly file?: string;
  /** The id of the draft that they were read from. */
  readonly draft?: string;
  readonly disk?: Files;
}

/** The user's files. Everything else on screen is derived from them. */
export interface Workspace {
  /** Empty until the address has been read. */
  readonly files: Files;
  readonly origin: Origin;
  readonly opening: Opening;
  /** The files are still those of the example, lesson or link. */
  readonly pristine: boolean;
  /** The selection as text, which links carry and a reload keeps. */
  readonly selection?: string;
  /** The file that the user chose to look at. */
  readonly file?: string;
  /** The place that the editor was last asked to show. */
  readonly revealed?: SourceRange;
  /** In a served folder, the files as they are on disk. */
  readonly disk?: Files;
  /** The last change, while it is the last and was made by a button. */
  readonly undoable?: { readonly label: string; readonly back: Changes };
  /** Replaces the files with others. The draft that was open is kept, and can be gone back to. */
  open(files: Files, origin: Origin, opening?: Opening): void;
  /** Changes the files as one step that the editor can undo. The label says what was done. */
  edit(edits: readonly TextEdit[], label?: string): void;
  /** Writes and removes whole files. Without a label it is typing, for which no Undo button shows. */
  change(changes: Changes, label?: string): void;
  undo(): void;
  reveal(range: SourceRange): void;
  setSelection(selection: string | undefined): void;
}

export const useWorkspace = create<Workspace>((set, get) => ({
  files: new Map(),
  origin: { type: "draft", id: "" },
  opening: {},
  pristine: true,
  open: (files, origin, opening = {}) =>
    set({
      files,
      origin: { ...origin },
      opening,
      pristine: opening.draft === undefined,
      selection: opening.selection,
      file: opening.file,
      disk: opening.disk,
      revealed: undefined,
      undoable: undefined,
    }),
  edit: (edits, label) => {
    const changes = changesOfEdits(get().files, edits);
    get().change(changes, label ?? `Changed ${[...changes.keys()].join(", ")}`);
  },
  change: (changes, label) => {
    const { files } = get();
    const changed = [...changes.keys()].filter((path) => changes.get(path) !== files.get(path));
    if (changed.length === 0) return;
    const back = new Map(changed.map((path) => [path, files.get(path)]));
    set({ files: applyChanges(files, changes), pristine: false, undoable: label ? { label, back } : undefined });
  },
  undo: () => {
    const { undoable, change } = get();
    if (undoable) change(undoable.back);
  },
  reveal: (revealed) =>
    set(({ files, file }) => ({ revealed: { ...revealed }, file: files.has(revealed.file) ? revealed.file : file })),
  setSelection: (selection) => set({ selection }),
}));
