import { reconcile } from "../../crossplane/reconcile.ts";
import type { Controller } from "../../crossplane/reconciliation.ts";
import { identityOf, qualifiedName } from "../../kube/identity.ts";
import { objectAt } from "../../kube/json.ts";
import { isAnyOperation } from "../../kube/operation.ts";
import type { RunWorld } from "../world.ts";
import { withConditionTimes } from "./go-types.ts";
import { renderInputs } from "./inputs.ts";
import { renderOperation } from "./operation.ts";
import { renderRunner } from "./runner.ts";

/** What `crossplane render` does: one reconcile of the first XR or Operation against a bag of objects. */
export const runRenderWorld: RunWorld = async (scenario, host) => {
  const [first] = scenario.xrs;
  if (first && isAnyOperation(identityOf(first.object))) {
    await host.onReconcile(await renderOperation(scenario, first, host));
    return {};
  }
  const { xr, legacy, composition } = renderInputs(scenario);
  const { runner, bag } = renderRunner(scenario, withConditionTimes(xr), host);
  const { name } = identityOf(composition);

  const controller: Controller = {
    ...runner,
    legacy,
    leavesUnnamed: !runner.profile.rendersWithReconciler,
    async select(reconciliation) {
      if (reconciliation.field("compositionRef", "name") !== name) {
        reconciliation.emit("Normal", "SelectComposition", `Successfully selected composition: ${name}`);
      }
      reconciliation.setField("compositionRef", { name });
      reconciliation.composition = name;
      return { composition: name, spec: objectAt(composition, "spec") ?? {} };
    },
  };

  const identity = identityOf(xr);
  const { record } = await reconcile(controller, bag.stored(identity) ?? xr);
  await host.onReconcile({
    at: 0,
    end: 0,
    xr: qualifiedName(identity),
    xrKind: { apiVersion: identity.apiVersion, kind: identity.kind },
    triggers: [{ reason: "start" }],
    ...record,
    composite: bag.printedXr ?? null,
  });
  return {};
};
