import type { Runner } from "../../crossplane/controller.ts";
import { Failure } from "../../crossplane/failure.ts";
import { functionName } from "../../crossplane/pipeline.ts";
import { PROFILES } from "../../crossplane/profile.ts";
import { quote } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import type { JsonObject } from "../../kube/json.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { needsNoListing } from "../installed.ts";
import { seededRandom } from "../random.ts";
import type { WorldHost } from "../world.ts";
import { Bag } from "./bag.ts";
import { asSecret } from "./go-types.ts";

/** What the engine behind `crossplane render` sets around the XR or Operation that it reconciles. */
export function renderRunner(scenario: Scenario, subject: JsonObject, host: WorldHost): { runner: Runner; bag: Bag } {
  const others = [...scenario.observed, ...scenario.required].map(({ object }) => object);
  const bag = new Bag(subject, [...others, ...scenario.credentials.map(asSecret)], scenario.schemas);
  const runner: Runner = {
    profile: PROFILES[scenario.settings.crossplane],
    client: bag,
    context: scenario.settings.context,
    now: () => 0,
    random: seededRandom(1),
    functionFor(composition, step) {
      const listed = scenario.functions.some(({ object }) => identityOf(object).name === functionName(step));
      if (listed || needsNoListing(scenario, functionName(step))) return host.functionFor(composition, step);
      throw new Failure(`unknown function ${quote(functionName(step))} - is it listed in the render input?`);
    },
  };
  return { runner, bag };
}
