import { create } from "zustand";
import type { Files, SourceRange, TextEdit } from "../../kube/source.ts";

/** The user's files. Everything else on screen is derived from them. */
export interface Workspace {
  readonly files: Files;
  /** What the files came from. `id` changes whenever other files are opened, and never on an edit. */
  readonly origin: {
    readonly type: "example" | "lesson" | "draft" | "link" | "import" | "folder";
    readonly id: string;
  };
  /** The place that the editor was last asked to show. */
  readonly revealed?: SourceRange;
  /** Replaces the files with others. The draft that was open is kept, and can be gone back to. */
  open(files: Files, origin: Workspace["origin"]): void;
  /** Changes the files as one step that the editor can undo. */
  edit(edits: readonly TextEdit[]): void;
  reveal(range: SourceRange): void;
}

export const useWorkspace = create<Workspace>((set) => ({
  files: new Map(),
  origin: { type: "draft", id: "" },
  open: (files, origin) => set({ files, origin }),
  edit: (edits) =>
    set((workspace) => {
      const files = new Map(workspace.files);
      for (const { file, start, end, text } of edits.toSorted((a, b) => b.start - a.start)) {
        const before = files.get(file) ?? "";
        files.set(file, before.slice(0, start) + text + before.slice(end));
      }
      return { files };
    }),
  reveal: (revealed) => set({ revealed: { ...revealed } }),
}));
