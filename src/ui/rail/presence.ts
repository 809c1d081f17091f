import { type Examples, useExamples } from "../session/examples.ts";
import { useWorkspace } from "../workspace/store.ts";

/** Up to this many files, the editor's tabs are enough. */
const FEW_FILES = 12;

/** Whether the files need the rail. */
export function isRepository(files: number, { list }: Examples): boolean {
  return files > FEW_FILES || list.length > 1;
}

export function useHasRail(): boolean {
  const files = useWorkspace((workspace) => workspace.files.size);
  return useExamples((examples) => isRepository(files, examples));
}
