import type { ReactNode } from "react";
import { displayName, identityOf } from "../../kube/identity.ts";
import { stringAt } from "../../kube/json.ts";
import type { ClaimState } from "../../trace/trace.ts";
import { listed } from "../wording.ts";
import { Fact, Facts } from "./facts.tsx";
import { conditionFacts, eventFacts } from "./reports.tsx";

const MOST_KEYS = 20;

/** What the claim's owner sees, who often may not read the XR. */
export function ClaimFacts({ claim: { object, events, secret } }: { readonly claim: ClaimState }): ReactNode {
  const wanted = stringAt(object, "spec", "writeConnectionSecretToRef", "name");
  return (
    <Facts title={object ? `Its claim, ${displayName(identityOf(object))}` : "Its claim"} empty="It is gone.">
      {conditionFacts(object)}
      {wanted !== undefined && (
        <Fact term="Connection Secret">
          <code>{wanted}</code>{" "}
          <span className="muted">
            {secret ? `holds ${listed(secret.keys, MOST_KEYS) || "no keys"}` : "does not exist"}
          </span>
        </Fact>
      )}
      {eventFacts(events.filter(({ type }) => type === "Warning"))}
    </Facts>
  );
}
