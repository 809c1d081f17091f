import { Failure } from "../../crossplane/failure.ts";
import { functionName } from "../../crossplane/pipeline.ts";
import { PROFILES } from "../../crossplane/profile.ts";
import { reconcile } from "../../crossplane/reconcile.ts";
import type { Controller } from "../../crossplane/reconciliation.ts";
import { quote } from "../../kube/go-string.ts";
import { identityOf, qualifiedName } from "../../kube/identity.ts";
import { objectAt } from "../../kube/json.ts";
import { needsNoListing } from "../installed.ts";
import { seededRandom } from "../random.ts";
import type { RunWorld } from "../world.ts";
import { Bag } from "./bag.ts";
import { asSecret, withConditionTimes } from "./go-types.ts";
import { renderInputs } from "./inputs.ts";

/** What `crossplane render` does: one reconcile of the first XR against a bag of objects. */
export const runRenderWorld: RunWorld = async (scenario, host) => {
  const { xr, legacy, composition } = renderInputs(scenario);
  const profile = PROFILES[scenario.settings.crossplane];
  const others = [...scenario.observed, ...scenario.required].map(({ object }) => object);
  const bag = new Bag(withConditionTimes(xr), [...others, ...scenario.credentials.map(asSecret)], scenario.schemas);
  const { name } = identityOf(composition);

  const controller: Controller = {
    profile,
    client: bag,
    legacy,
    context: scenario.settings.context,
    leavesUnnamed: !profile.rendersWithReconciler,
    now: () => 0,
    random: seededRandom(1),
    async select(reconciliation) {
      if (reconciliation.field("compositionRef", "name") !== name) {
        reconciliation.emit("Normal", "SelectComposition", `Successfully selected composition: ${name}`);
      }
      reconciliation.setField("compositionRef", { name });
      reconciliation.composition = name;
      return { composition: name, spec: objectAt(composition, "spec") ?? {} };
    },
    functionFor(_, step) {
      const listed = scenario.functions.some(({ object }) => identityOf(object).name === functionName(step));
      if (listed || needsNoListing(scenario, functionName(step))) return host.functionFor(name, step);
      throw new Failure(`unknown function ${quote(functionName(step))} - is it listed in the render input?`);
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
