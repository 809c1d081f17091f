import { FieldPathError, parseFieldPath } from "../../kube/field-path/syntax.ts";
import type { Read } from "../../trace/notes.ts";

/** What a field path of the input reads, below `start`. A path that does not parse reads nothing. */
export function readsOfFieldPath(start: Read, fieldPath: string): Read[] {
  try {
    return [{ ...start, path: [...start.path, ...parseFieldPath(fieldPath)] }];
  } catch (error) {
    if (error instanceof FieldPathError) return [];
    throw error;
  }
}
