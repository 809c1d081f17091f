import { Check, Cloud, Ellipsis, Lock, Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import type { Identity } from "../../kube/identity.ts";
import { own } from "../../kube/json.ts";
import { IconButton } from "../primitives/button.tsx";
import { Menu, MenuItem } from "../primitives/menu.tsx";
import { attempt } from "../session/edit-files.ts";
import { useLatestReconcile } from "./latest.ts";
import { openEventDialog, useCanAdvance } from "./store.ts";

interface ObjectMenuProps {
  readonly identity: Identity;
  /** Its name in the desired state, if it is composed. */
  readonly resource?: string;
  readonly missing?: boolean;
}

function act(action: (actions: typeof import("./actions.ts")) => Promise<void>): void {
  void attempt(async () => action(await import("./actions.ts")));
}

function Items({ identity, resource, missing }: ObjectMenuProps): ReactNode {
  const latest = useLatestReconcile();
  if (!latest) return null;
  const object = resource === undefined ? undefined : own(latest.composed, resource);
  const gone = resource !== undefined && !object;
  return (
    <>
      {resource !== undefined && (
        <>
          <MenuItem
            icon={Check}
            disabled={gone}
            onSelect={() => act(({ markReady }) => markReady(latest.xr, resource, object))}
          >
            Mark ready
          </MenuItem>
          <MenuItem icon={Cloud} disabled={gone} onSelect={() => openEventDialog({ type: "status", resource })}>
            Set status…
          </MenuItem>
        </>
      )}
      <MenuItem icon={Pencil} disabled={gone} onSelect={() => openEventDialog({ type: "object", object: identity })}>
        {missing ? "Create it…" : "Change this object…"}
      </MenuItem>
      {!missing && (
        <MenuItem icon={Trash2} disabled={gone} onSelect={() => act(({ deleteObject }) => deleteObject(identity))}>
          Delete this object
        </MenuItem>
      )}
      <MenuItem icon={Lock} onSelect={() => act(({ deny }) => deny(identity))}>
        Deny this kind
      </MenuItem>
    </>
  );
}

/** The events that could happen to one object. */
export function ObjectMenu(props: ObjectMenuProps): ReactNode {
  if (!useCanAdvance()) return null;
  const name = props.resource ?? `${props.identity.kind} ${props.identity.name}`.trim();
  return (
    <Menu align="end" trigger={<IconButton size="small" icon={Ellipsis} label={`Add an event for ${name}`} />}>
      <Items {...props} />
    </Menu>
  );
}
