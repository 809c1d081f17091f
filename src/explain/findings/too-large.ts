import { requestSize } from "../../protocol/encoding.ts";
import { requestFromJson } from "../../protocol/json.ts";
import type { StepRun } from "../evidence.ts";

/** gRPC's error reads the same whichever side refused the message, so its size tells them apart. */
export function adviceOnSize({ final }: StepRun): string | undefined {
  const [, bytes] = /received message larger than max \((\d+) vs/.exec(final.error ?? "") ?? [];
  if (bytes === undefined) return undefined;
  return requestSize(requestFromJson(final.request)) === Number(bytes)
    ? "That is the request, which holds every observed, desired and required resource. Fetch or compose less, or give the function --max-recv-message-size, in MiB, in its DeploymentRuntimeConfig."
    : "That is the response, and no flag raises Crossplane's limit. Compose less, or spread it over nested XRs.";
}
