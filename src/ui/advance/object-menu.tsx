import { Check, Cloud, Ellipsis, Lock, Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { displayName, type Identity } from "../../kube/identity.ts";
import { own } from "../../kube/json.ts";
import { IconButton } from "../primitives/button.tsx";
import { Menu, MenuItem } from "../primitives/menu.tsx";
import { explainingFailure } from "../session/edit-files.ts";
import { useSession } from "../session/store.ts";
import { count } from "../wording.ts";
import { useLatestReconcile } from "./latest.ts";
import { openEventDialog, useCanAdvance } from "./store.ts";
import { stateAtEnd } from "./subjects.ts";

/** The rest are in the dialog's list. */
const MOST_OBJECTS = 8;

interface ObjectMenuProps {
  readonly identity: Identity;
  /** The other objects that the same lookup found. */
  readonly others?: readonly Identity[];
  /** Its name in the desired state, if it is composed. */
  readonly resource?: string;
  readonly missing?: boolean;
}

function act(action: (actions: typeof import("./actions.ts")) => Promise<void>): void {
  void explainingFailure(async () => action(await import("./actions.ts")));
}

interface ChangeItemsProps {
  readonly identity: Identity;
  readonly name: string;
  /** Whether it exists, unless an event has since created or deleted it. */
  readonly seen: boolean;
}

function ChangeItems({ identity, name, seen }: ChangeItemsProps): ReactNode {
  const state = useSession(({ trace }) => stateAtEnd(trace, identity));
  const exists = state === undefined ? seen : state !== null;
  return (
    <>
      <MenuItem icon={Pencil} onSelect={() => openEventDialog({ type: "object", object: identity })}>
        {exists ? "Change" : "Create"} {name}…
      </MenuItem>
      {exists && (
        <MenuItem icon={Trash2} onSelect={() => act(({ deleteObject }) => deleteObject(identity))}>
          Delete {name}
        </MenuItem>
      )}
    </>
  );
}

function Items({ identity, others = [], resource, missing }: ObjectMenuProps): ReactNode {
  const latest = useLatestReconcile();
  const isDeleted = useSession(({ trace }) => stateAtEnd(trace, identity) === null);
  if (!latest) return null;
  const object = resource === undefined || isDeleted ? undefined : own(latest.composed, resource);
  const seen = resource === undefined ? !missing : object !== undefined;
  return (
    <>
      {resource !== undefined && (
        <>
          <MenuItem
            icon={Check}
            disabled={!object}
            onSelect={() => act(({ markReady }) => markReady(latest.xr, resource, object))}
          >
            Mark ready
          </MenuItem>
          <MenuItem icon={Cloud} disabled={!object} onSelect={() => openEventDialog({ type: "status", resource })}>
            Set status…
          </MenuItem>
        </>
      )}
      {[identity, ...others].slice(0, MOST_OBJECTS).map((each) => (
        <ChangeItems
          key={displayName(each)}
          identity={each}
          name={others.length > 0 ? displayName(each) : "this object"}
          seen={seen}
        />
      ))}
      {others.length >= MOST_OBJECTS && (
        <MenuItem icon={Pencil} onSelect={() => openEventDialog({ type: "object" })}>
          Change or delete another…
        </MenuItem>
      )}
      <MenuItem icon={Lock} onSelect={() => act(({ deny }) => deny(identity))}>
        Deny this kind
      </MenuItem>
    </>
  );
}

/** The events that could happen to an object, or to those of one lookup. */
export function ObjectMenu(props: ObjectMenuProps): ReactNode {
  if (!useCanAdvance()) return null;
  const { resource, identity, others = [] } = props;
  const name =
    others.length > 0 ? `one of ${count(others.length + 1, "object")}` : `${identity.kind} ${identity.name}`.trim();
  return (
    <Menu
      align="end"
      trigger={<IconButton size="small" icon={Ellipsis} label={`Add an event for ${resource ?? name}`} />}
    >
      <Items {...props} />
    </Menu>
  );
}
