import { isObject, type Json, stringAt } from "../../kube/json.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { parseYaml } from "../../kube/yaml/read.ts";
import { DEFAULT_SETTINGS, settingsFile } from "../../scenario/defaults.ts";
import { isSetAside } from "../../scenario/paths.ts";
import { encodeLink, linkUrl, type Shared } from "../../scenario/sharing/link.ts";
import { redactSecrets } from "../../scenario/sharing/redact.ts";
import { CROSSPLANE_VERSIONS, WORLDS } from "../../trace/trace.ts";
import { recordingsOf } from "../../worker/client.ts";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";

/** Everything that the dialog hands out. */
export interface Parcel {
  readonly url: string;
  /** Those in the link. */
  readonly linked: Files;
  /** Every file, for a download. */
  readonly files: Files;
  /** The secret values that the files hold, whether or not they were redacted. */
  readonly secrets: ReturnType<typeof redactSecrets>["redacted"];
}

function readSettings(files: Files): Json {
  try {
    return parseYaml(files.get(settingsFile(files)) ?? "");
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** Read from the files and not from the run, since files that cannot be run can still be shared. */
function pinned(files: Files): Pick<Shared, "world" | "crossplane"> {
  const settings = readSettings(files);
  return {
    world: WORLDS.find((world) => world === stringAt(settings, "world")) ?? DEFAULT_SETTINGS.world,
    crossplane:
      CROSSPLANE_VERSIONS.find((version) => version === stringAt(settings, "crossplane")) ??
      DEFAULT_SETTINGS.crossplane,
  };
}

export async function packParcel(redact: boolean): Promise<Parcel> {
  const { files: own } = useWorkspace.getState();
  const { outline, problem, files: ran, trace, selection } = useSession.getState();
  const recordings = await recordingsOf(trace);
  const whole = new Map([...own, ...recordings]);
  const redaction = redactSecrets(whole);
  const files = redact ? redaction.files : whole;
  const read = outline && !problem && ran === own ? new Set([...outline.filesRead, ...recordings.keys()]) : undefined;
  const linked = new Map([...files].filter(([path]) => read?.has(path) ?? !isSetAside(path)));
  const chosen: Json = JSON.parse(JSON.stringify(selection));
  const fragment = await encodeLink({
    files: linked,
    ...pinned(own),
    selection: isObject(chosen) ? chosen : undefined,
  });
  return { url: linkUrl(location.origin + location.pathname, fragment), linked, files, secrets: redaction.redacted };
}
