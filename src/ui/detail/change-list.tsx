import type { ReactNode } from "react";
import type { Json } from "../../kube/json.ts";
import { DiffView } from "../code/yaml-view.tsx";
import { ChangeMark } from "../passes/change-mark.tsx";
import type { Change } from "../passes/entry.ts";
import { useCapped } from "../primitives/capped.tsx";

export interface NamedChange {
  /** What sort of thing it is, such as "Desired". */
  readonly group: string;
  readonly name: string;
  readonly change?: Change;
  readonly before?: Json;
  readonly after?: Json;
  /** Says what a diff of the values would not. */
  readonly note?: ReactNode;
}

export function ChangeList({ changes }: { readonly changes: readonly NamedChange[] }): ReactNode {
  const [shown, more] = useCapped(changes, 6);
  return (
    <>
      {shown.map(({ group, name, change, before, after, note }) => (
        <div key={`${group} ${name}`} className="detail-group">
          <h3 className="detail-heading">
            <ChangeMark change={change} />
            <span className="muted">{group}</span> <code>{name}</code> {note}
          </h3>
          <DiffView before={before} after={after} first={30} />
        </div>
      ))}
      {more}
    </>
  );
}
