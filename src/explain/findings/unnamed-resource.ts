import { identityOf } from "../../kube/identity.ts";
import { own } from "../../kube/json.ts";
import { desiredAfter, type Evidence, functionOf, lastStep, writerOf } from "../evidence.ts";
import { lasting, type Occurrence } from "../occurrence.ts";

export function* unnamedResource({ reconciles }: Evidence): Generator<Occurrence> {
  for (const run of reconciles) {
    const last = lastStep(run);
    const unnamed = last && own(desiredAfter(last), "");
    if (!unnamed) continue;
    const { step = last, range, cell } = writerOf(run, "");
    const advice = functionOf(step)?.advice?.nameResource ?? "Give it a name.";
    const message = `Step "${step.step.name}" gives no name to its ${identityOf(unnamed.resource).kind || "resource"}. Crossplane creates it with an empty resource name annotation, and then fails every later reconcile because of that. ${advice}`;
    yield lasting(message, () => ({ severity: "error", message, range, cell }));
  }
}
