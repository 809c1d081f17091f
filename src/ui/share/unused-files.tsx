import type { ReactNode } from "react";
import { Checkbox } from "../primitives/field.tsx";
import { count, listed } from "../wording.ts";

interface UnusedFilesProps {
  readonly paths: readonly string[];
  readonly included: ReadonlySet<string>;
  readonly onChange: (included: ReadonlySet<string>) => void;
}

/** The imported files that downloads leave out, each with a box to put it in. */
export function UnusedFiles({ paths, included, onChange }: UnusedFilesProps): ReactNode {
  if (paths.length === 0) return null;
  const leftOut = paths.filter((path) => !included.has(path));
  const toggle = (path: string, on: boolean): void =>
    onChange(new Set(on ? [...included, path] : [...included].filter((other) => other !== path)));
  return (
    <details className="share-unused" open={paths.length <= 4}>
      <summary>
        {leftOut.length > 0
          ? `Downloads leave out ${count(leftOut.length, "imported file")} that no example reads: ${listed(leftOut)}`
          : "Downloads have every file"}
      </summary>
      <fieldset aria-label="Files to put in">
        {paths.length > 4 && (
          <Checkbox checked={leftOut.length === 0} onChange={(on) => onChange(new Set(on ? paths : []))}>
            All of them
          </Checkbox>
        )}
        {paths.map((path) => (
          <Checkbox key={path} checked={included.has(path)} onChange={(on) => toggle(path, on)}>
            <code>{path}</code>
          </Checkbox>
        ))}
      </fieldset>
    </details>
  );
}
