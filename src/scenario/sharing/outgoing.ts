// Whatever leaves Fixpoint is made from what this file gives, or from a run of that. Nothing is made from the user's
// own run, where a secret may have been quoted, hashed or cut up.
import type { Files } from "../../kube/source.ts";
import { CROSSPLANE_VERSIONS, WORLDS } from "../../trace/trace.ts";
import { DEFAULT_SETTINGS, settingsFile } from "../defaults.ts";
import { findExamples } from "../examples.ts";
import { loadScenario } from "../load.ts";
import type { Overrides } from "../scenario.ts";
import { differenceFrom, type Shared } from "./link.ts";
import { neededPaths } from "./needed-files.ts";
import { redactSecrets, secretValues } from "./redact.ts";
import type { Removed } from "./removed.ts";
import { type SecretValues, secretMask } from "./secret-copies.ts";
import { withSlimCrds } from "./slim-crds.ts";

export interface LinkRequest extends Pick<Overrides, "example" | "world" | "crossplane"> {
  readonly redact: boolean;
  readonly baseline?: Files;
}

export interface OutgoingLink {
  readonly shared: Shared;
  /** The secret values that the files hold, whether or not they were redacted. */
  readonly secrets: readonly Removed[];
  /** The same for the baseline, which is in `shared` only if the example's files differ in it. */
  readonly baselineSecrets: readonly Removed[];
  /** Those to hide in whatever else goes with the files. */
  readonly hidden: SecretValues;
}

function only(files: Files, paths: Iterable<string>): Files {
  const wanted = new Set(paths);
  return new Map([...files].filter(([path]) => wanted.has(path)));
}

function valuesIn(files: Files, baseline: Files | undefined): SecretValues {
  return new Map([...(baseline && baseline !== files ? secretValues(baseline) : []), ...secretValues(files)]);
}

/** For files that cannot be loaded, whose settings may not even parse. */
function writtenSettings(files: Files): Pick<Shared, "world" | "crossplane"> {
  const text = files.get(settingsFile(files)) ?? "";
  const written = (key: string): string | undefined =>
    new RegExp(`^[^#\\n]*\\b${key}"?: *["']?([\\w.]+)`, "m").exec(text)?.[1];
  return {
    world: WORLDS.find((each) => each === written("world")) ?? DEFAULT_SETTINGS.world,
    crossplane: CROSSPLANE_VERSIONS.find((each) => each === written("crossplane")) ?? DEFAULT_SETTINGS.crossplane,
  };
}

/** One example, for a link. */
export function outgoingLink(files: Files, request: LinkRequest): OutgoingLink {
  const { redact, baseline, example } = request;
  const values = valuesIn(files, baseline);
  const carry = (all: Files): { files: Files; redacted: Removed[] } => {
    const slim = withSlimCrds(only(all, neededPaths(all, example)));
    return { ...redactSecrets(slim, values), ...(!redact && { files: slim }) };
  };
  const { files: carried, redacted } = carry(files);
  const earlier = baseline && baseline !== files ? carry(baseline) : undefined;
  const differs = earlier !== undefined && differenceFrom(carried, earlier.files) !== undefined;
  const loaded = loadScenario(files, { example, world: request.world, crossplane: request.crossplane });
  const { world, crossplane } = "problem" in loaded ? writtenSettings(files) : loaded.scenario.settings;
  const hidden = redact ? values : new Map();
  const isPlain = example === undefined || !/[/#@]/.test(example);
  const needsName = !isPlain || findExamples(carried).length > 1;
  const shared = {
    files: carried,
    ...{ world, crossplane },
    example: needsName ? example?.replace(/#.*/, secretMask(hidden)) : undefined,
    baseline: differs && earlier.files.size > 0 ? earlier.files : undefined,
  };
  return { shared, secrets: redacted, baselineSecrets: earlier?.redacted ?? [], hidden };
}

export interface DownloadRequest {
  readonly redact: boolean;
  readonly example?: string;
  /** A value is still a secret when its Secret has since been removed or mistyped. */
  readonly baseline?: Files;
  /** Imported files that the user has not edited. */
  readonly imported: ReadonlySet<string>;
  /** Those of them that the user wants in all the same. */
  readonly included: ReadonlySet<string>;
}

export interface OutgoingDownload {
  readonly files: Files;
  readonly secrets: readonly Removed[];
  /** The imported files that no example reads, whether or not they were included. */
  readonly unused: readonly string[];
  readonly exampleCount: number;
}

/** Every example, for a download. */
export function outgoingDownload(
  files: Files,
  { redact, example, baseline, imported, included }: DownloadRequest,
): OutgoingDownload {
  const ids = findExamples(files).map(({ id }) => id);
  const needed = new Set(
    imported.size > 0 ? [...new Set([example, ...ids])].flatMap((id) => neededPaths(files, id)) : [],
  );
  const unused = [...files.keys()].filter((path) => imported.has(path) && !needed.has(path));
  const leftOut = new Set(unused.filter((path) => !included.has(path)));
  const kept = new Map([...files].filter(([path]) => !leftOut.has(path)));
  const redaction = redactSecrets(kept, valuesIn(only(files, leftOut), baseline));
  return { files: redact ? redaction.files : kept, secrets: redaction.redacted, unused, exampleCount: ids.length };
}
