import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { isObject, type Json, type Path } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import { briefValue } from "../code/brief.ts";
import { hasParts } from "../code/yaml-lines.ts";
import { useCapped } from "../primitives/capped.tsx";
import { CopyButton } from "../primitives/copy-button.tsx";
import "./data-tree.css";

/** A branch starts open while it is this near the top and has at most this many parts. */
const OPEN_DEPTH = 2;
const OPEN_PARTS = 12;

interface DataTreeProps {
  readonly value: Json;
  readonly path: Path;
  readonly spell: (path: Path) => string;
}

function partsOf(value: Json): [string | number, Json][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isObject(value) ? sortedEntries(value) : [];
}

function Branch({ value, path, spell }: DataTreeProps): ReactNode {
  const [open, setOpen] = useState(() => path.length <= OPEN_DEPTH && partsOf(value).length <= OPEN_PARTS);
  const name = <span data-style="key">{path.at(-1)}</span>;
  const branching = hasParts(value);
  return (
    <li>
      <div className="tree-line">
        {branching ? (
          <button type="button" className="tree-toggle" aria-expanded={open} onClick={() => setOpen(!open)}>
            <ChevronRight aria-hidden />
            {name} {!open && <span className="muted">{briefValue(value)}</span>}
          </button>
        ) : (
          <span className="tree-leaf">
            {name}: <span data-style={typeof value === "string" ? undefined : "literal"}>{briefValue(value, 100)}</span>
          </span>
        )}
        <CopyButton iconOnly size="small" label={`Copy ${spell(path)}`} text={spell(path)} />
      </div>
      {branching && open && <DataTree value={value} path={path} spell={spell} />}
    </li>
  );
}

export function DataTree({ value, path, spell }: DataTreeProps): ReactNode {
  const [shown, more] = useCapped(partsOf(value), 30);
  return (
    <ul className="tree plain-list">
      {shown.map(([key, part]) => (
        <Branch key={key} value={part} path={[...path, key]} spell={spell} />
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}
