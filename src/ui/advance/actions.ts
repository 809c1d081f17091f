import { displayName, type Identity, type Kind } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import { appendDeny } from "../../scenario/edits/settings.ts";
import { explainingFailure } from "../session/edit-files.ts";
import { settingsFile } from "../session/examples.ts";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";
import { addEvent, commit, deletion, target } from "./events.ts";
import { readyFields } from "./readiness.ts";
import { edited, withOwnList } from "./settings.ts";

export function markReady(xr: string, resource: string, object: JsonObject | undefined): Promise<void> {
  const provider = { ...target(useSession.getState().trace, resource, xr), ...readyFields(object) };
  return addEvent(`Marked ${resource} ready`, { provider });
}

export function deleteObject(identity: Identity): Promise<void> {
  return addEvent(`Deleted ${displayName(identity)}`, deletion(identity));
}

export function deny({ apiVersion, kind }: Kind): Promise<void> {
  return explainingFailure(() => {
    const files = withOwnList(useWorkspace.getState().files, "deny");
    commit(
      edited(files, appendDeny(files, { apiVersion, kind }, settingsFile())),
      `Denied access to ${kind}`,
      undefined,
    );
  });
}
