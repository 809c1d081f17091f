import { InputError } from "../../kube/source.ts";
import { CROSSPLANE_VERSIONS, type CrossplaneVersion } from "../../trace/trace.ts";

export interface VersionFlags {
  readonly crossplane?: CrossplaneVersion;
  readonly crossplaneVersion?: string;
  readonly crossplaneImage?: string;
}

/** The model of the release whose reconciler upstream would run. Undefined for the default. */
export function versionOf({
  crossplane,
  crossplaneVersion,
  crossplaneImage,
}: VersionFlags): CrossplaneVersion | undefined {
  const release = crossplaneVersion || /:(v\d+\.\d[^:/@]*)(?:@|$)/.exec(crossplaneImage ?? "")?.[1];
  if (release === undefined || release === "stable") return crossplane;
  const minor = /^v?(\d+\.\d+)(?:$|[.-])/.exec(release)?.[1];
  const model = crossplane ?? CROSSPLANE_VERSIONS.find((each) => each === `v${minor}`);
  if (model) return model;
  const flag = crossplaneVersion ? "--crossplane-version" : "--crossplane-image";
  throw new InputError(
    `${flag}: fixpoint has no model of Crossplane ${release}, only of ${CROSSPLANE_VERSIONS.join(", ")}. To use one of those all the same, add --crossplane`,
  );
}
