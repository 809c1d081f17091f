import { sha256Hex } from "../../crossplane/names.ts";
import { COMPOSITION, COMPOSITION_LABEL, REVISION, revisionNumber } from "../../crossplane/selection.ts";
import { timestamp } from "../../kube/conditions.ts";
import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, objectAt, withValue } from "../../kube/json.ts";
import {
  controllerReference,
  groupKind,
  hasLabels,
  isTerminating,
  labelsOf,
  withMetadata,
} from "../../kube/metadata.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import type { Cluster } from "./cluster.ts";

const HASH_LABEL = "crossplane.io/composition-hash";
const MANAGER = "crossplane";

/** Makes the Composition's latest revision match it: a new one, or an old one with a new number. */
function revise({ server, profile, clock }: Cluster, composition: JsonObject): void {
  const { name } = identityOf(composition);
  const spec = { ...profile.compositionDefaults, ...objectAt(composition, "spec") };
  const [labels, annotations] = ["labels", "annotations"].map((key) => objectAt(composition, "metadata", key));
  const hash = sha256Hex([labels ?? null, annotations ?? null, spec].map(printYaml).join("")).slice(0, 63);

  const revisions = server.store.list(REVISION, "", { [COMPOSITION_LABEL]: name });
  const latest = revisions.reduce((highest, each) => Math.max(highest, revisionNumber(each)), 0);
  const same = revisions.find((each) => hasLabels(each, { [HASH_LABEL]: hash }));
  const ownerReferences = [controllerReference(composition)];
  if (same) {
    const number = revisionNumber(same) === latest ? latest : latest + 1;
    server.overwrite(withMetadata(withValue(same, ["spec", "revision"], number), { ownerReferences }), MANAGER);
    return;
  }
  const valid = {
    type: "ValidPipeline",
    status: "True",
    reason: "ValidPipeline",
    lastTransitionTime: timestamp(clock.now),
  };
  const metadata = {
    name: `${name}-${hash.slice(0, 7)}`,
    labels: { [COMPOSITION_LABEL]: name, [HASH_LABEL]: hash, ...labelsOf(composition) },
    annotations,
    ownerReferences,
  };
  server.overwrite(
    withMetadata({ ...REVISION, spec: { ...spec, revision: latest + 1 }, status: { conditions: [valid] } }, metadata),
    MANAGER,
  );
}

/** Crossplane's controller of Compositions: gives each a revision now, and after every change. */
export function keepRevisions(cluster: Cluster): void {
  const kind = groupKind(COMPOSITION);
  for (const entry of cluster.server.store.ofKind(kind)) revise(cluster, entry.object());
  cluster.server.listen(({ identity, after }) => {
    if (after && !isTerminating(after) && groupKind(identity) === kind) revise(cluster, after);
  });
}
