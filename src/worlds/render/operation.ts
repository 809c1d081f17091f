import { templateOf } from "../../crossplane/operations/history.ts";
import { reconcileOperation } from "../../crossplane/operations/operation.ts";
import { PROFILES } from "../../crossplane/profile.ts";
import { displayName, identityOf } from "../../kube/identity.ts";
import { objectAt } from "../../kube/json.ts";
import { groupKind, withMetadata } from "../../kube/metadata.ts";
import { OPERATION, pipelineName } from "../../kube/operation.ts";
import { InputError, type SourceDocument } from "../../kube/source.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Reconcile } from "../../trace/trace.ts";
import type { WorldHost } from "../world.ts";
import { renderRunner } from "./runner.ts";

/** What `crossplane operation render` does: one attempt. Of a CronOperation or WatchOperation it runs the template. */
export async function renderOperation(scenario: Scenario, source: SourceDocument, host: WorldHost): Promise<Reconcile> {
  const { crossplane } = scenario.settings;
  if (PROFILES[crossplane].lacks.includes(groupKind(OPERATION)))
    throw new InputError(`Crossplane ${crossplane} has no Operations`, source.locate(["kind"]));
  const identity = identityOf(source.object);
  const isTemplate = identity.kind !== OPERATION.kind;
  const written = isTemplate ? templateOf(source.object, identity.name) : source.object;
  // The command decodes it into a Go type, which has no default for the mode.
  const spec = { mode: "", ...objectAt(written, "spec") };
  const operation = withMetadata({ ...written, spec }, { resourceVersion: "999" });
  const { runner, bag } = renderRunner(scenario, operation, host);
  const { record } = await reconcileOperation(runner, operation, pipelineName(source.object));
  return {
    at: 0,
    end: 0,
    xr: identity.name,
    xrKind: OPERATION,
    operation: isTemplate ? { createdBy: displayName(identity) } : {},
    triggers: [{ reason: "start" }],
    ...record,
    composite: bag.printedXr ?? null,
  };
}
