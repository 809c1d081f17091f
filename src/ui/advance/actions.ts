import { displayName, type Identity, type Kind } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import { editFiles } from "../session/edit-files.ts";
import { useSession } from "../session/store.ts";
import { addEvent, deletion, target } from "./events.ts";
import { readyFields } from "./readiness.ts";

export function markReady(xr: string, resource: string, object: JsonObject | undefined): Promise<void> {
  const provider = { ...target(useSession.getState().trace, resource, xr), ...readyFields(object) };
  return addEvent(`Marked ${resource} ready`, { provider });
}

export function deleteObject(identity: Identity): Promise<void> {
  return addEvent(`Deleted ${displayName(identity)}`, deletion(identity));
}

export function deny({ apiVersion, kind }: Kind): Promise<void> {
  return editFiles(`Denied access to ${kind}`, ({ appendDeny }, files) => appendDeny(files, { apiVersion, kind }));
}
