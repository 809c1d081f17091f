import { Check, Cloud, Lock, Pencil, RotateCw, ShieldCheck, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { identityOf } from "../../kube/identity.ts";
import { MenuItem, MenuLabel, MenuSeparator } from "../primitives/menu.tsx";
import { useSession } from "../session/store.ts";
import { clock } from "../wording.ts";
import { deleteObject, deny, markReady } from "./actions.ts";
import { addEvent, grant, nextTime, xrKindsOf } from "./events.ts";
import { useLatestReconcile } from "./latest.ts";
import { unready } from "./readiness.ts";
import { openEventDialog } from "./store.ts";
import { kindsOf, stateAtEnd } from "./subjects.ts";

/** The rest are reached through "Set status". */
const MOST_RESOURCES = 6;
const MOST_KINDS = 20;

export function EventItems(): ReactNode {
  const trace = useSession((session) => session.trace);
  const latest = useLatestReconcile();
  if (!trace || !latest) return null;
  const { xr, composite, composed, claim, operation, denied = [] } = latest;
  // A claim whose XR is deleted makes another.
  const deletable = claim ? claim.object : composite;
  const deniable = kindsOf(latest).filter(
    (one) => !denied.some(({ apiVersion, kind }) => apiVersion === one.apiVersion && kind === one.kind),
  );
  return (
    <>
      <MenuLabel>At {clock(nextTime(trace))}</MenuLabel>
      {(operation ? [] : unready(latest, xrKindsOf(trace))).slice(0, MOST_RESOURCES).map(([name, object]) => (
        <MenuItem key={name} icon={Check} onSelect={() => markReady(xr, name, object)}>
          Mark {name} ready
        </MenuItem>
      ))}
      <MenuItem
        icon={Cloud}
        disabled={operation !== undefined || Object.keys(composed).length === 0}
        onSelect={() => openEventDialog({ type: "status" })}
      >
        Set status…
      </MenuItem>
      <MenuItem icon={Pencil} onSelect={() => openEventDialog({ type: "object" })}>
        Change, create or delete an object…
      </MenuItem>
      {!operation && (
        <MenuItem
          icon={Trash2}
          disabled={!deletable || stateAtEnd(trace, identityOf(deletable)) === null}
          onSelect={() => deleteObject(identityOf(deletable ?? undefined))}
        >
          {claim ? "Delete the claim" : "Delete the XR"}
        </MenuItem>
      )}
      <MenuItem icon={RotateCw} onSelect={() => addEvent("Restarted Crossplane", { restart: true })}>
        Restart Crossplane
      </MenuItem>
      {denied.map((kind) => (
        <MenuItem
          key={`${kind.apiVersion} ${kind.kind}`}
          icon={ShieldCheck}
          onSelect={() => addEvent(`Granted ${kind.kind}`, grant(kind))}
        >
          Grant {kind.kind} <span className="muted">{kind.apiVersion}</span>
        </MenuItem>
      ))}
      {deniable.length > 0 && (
        <>
          <MenuSeparator />
          <MenuLabel>From the start</MenuLabel>
        </>
      )}
      {deniable.slice(0, MOST_KINDS).map((kind) => (
        <MenuItem key={`${kind.apiVersion} ${kind.kind}`} icon={Lock} onSelect={() => deny(kind)}>
          Deny {kind.kind} <span className="muted">{kind.apiVersion}</span>
        </MenuItem>
      ))}
    </>
  );
}
