import { create } from "@bufbuild/protobuf";
import { quote } from "../kube/go-string.ts";
import { type Json, type JsonObject, listAt, objectAt, setOwn, stringAt } from "../kube/json.ts";
import { stringMapAt } from "../kube/metadata.ts";
import { tagOf } from "../protocol/encoding.ts";
import {
  type Credentials,
  CredentialsSchema,
  RequestMetaSchema,
  type ResourceSelector,
  ResourceSelectorSchema,
  type RunFunctionRequest,
  RunFunctionRequestSchema,
} from "../protocol/messages.ts";
import type { Runner } from "./controller.ts";
import { fetchResources, fetchSchema } from "./delivery.ts";
import { attempt, Failure, within } from "./failure.ts";
import { type Requirement, requirementOf, selectorOf } from "./reference.ts";
import { secretAt, secretData } from "./secrets.ts";

/** What flows into a step from the reconcile and the step before. */
export type Flow = Pick<RunFunctionRequest, "observed" | "desired" | "context">;

export interface FirstRequest {
  readonly request: RunFunctionRequest;
  readonly bootstrap: readonly Requirement[];
  readonly prefetched: readonly string[];
}

const text = (value: Json, key: string): string => stringAt(value, key) ?? "";

async function credentialsOf(
  { client }: Runner,
  step: JsonObject,
  owner: string,
): Promise<Record<string, Credentials>> {
  const credentials: Record<string, Credentials> = {};
  for (const entry of listAt(step, "credentials")) {
    const ref = objectAt(entry, "secretRef");
    if (text(entry, "source") !== "Secret" || ref === undefined) continue;
    const context = `cannot get ${owner} pipeline step ${quote(text(step, "step"))} credential ${quote(text(entry, "name"))} from Secret`;
    const data = await within(context, async () => {
      const secret = await client.get(secretAt(text(ref, "namespace"), text(ref, "name")));
      if (secret === undefined) throw new Failure(`${client.secretsAreCalled} ${quote(text(ref, "name"))} not found`);
      return secretData(secret);
    });
    setOwn(
      credentials,
      text(entry, "name"),
      create(CredentialsSchema, { source: { case: "credentialData", value: { data } } }),
    );
  }
  return credentials;
}

function bootstrapSelector(entry: Json): ResourceSelector {
  const name = stringAt(entry, "name");
  const labels = stringMapAt(entry, "matchLabels");
  return create(ResourceSelectorSchema, {
    apiVersion: text(entry, "apiVersion"),
    kind: text(entry, "kind"),
    namespace: stringAt(entry, "namespace"),
    match: name === undefined ? { case: "matchLabels", value: { labels } } : { case: "matchName", value: name },
  });
}

/** A step's request before its first call: input, credentials, the step's own requirements, then what is prefetched. */
export async function firstRequest(
  runner: Runner,
  step: JsonObject,
  flow: Flow,
  owner: "Composition" | "operation",
): Promise<FirstRequest> {
  const request = { ...create(RunFunctionRequestSchema), ...flow, input: objectAt(step, "input") };
  request.credentials = await credentialsOf(runner, step, owner);

  const bootstrap: Requirement[] = [];
  const requirements = runner.profile.servesRequiredResources ? objectAt(step, "requirements") : undefined;
  for (const entry of listAt(requirements, "requiredResources")) {
    const key = text(entry, "requirementName");
    const selector = bootstrapSelector(entry);
    const context = `cannot fetch bootstrap required resources for requirement ${quote(key)}`;
    setOwn(request.requiredResources, key, await within(context, () => fetchResources(runner, selector)));
    bootstrap.push(requirementOf(text(step, "step"), key, selector));
  }
  for (const entry of listAt(requirements, "requiredSchemas")) {
    const kind = { apiVersion: text(entry, "apiVersion"), kind: text(entry, "kind") };
    const key = text(entry, "requirementName");
    const context = `cannot fetch bootstrap required schema for requirement ${quote(key)}`;
    setOwn(request.requiredSchemas, key, await within(context, () => fetchSchema(runner, kind)));
  }

  const prefetched: string[] = [];
  for (const requirement of runner.requiredBefore?.(text(step, "step")) ?? []) {
    if (Object.hasOwn(request.requiredResources, requirement.key)) continue;
    const found = await attempt(() => fetchResources(runner, selectorOf(requirement)));
    if (found instanceof Failure) continue;
    setOwn(request.requiredResources, requirement.key, found);
    prefetched.push(requirement.key);
  }

  request.meta = create(RequestMetaSchema, { tag: tagOf(request), capabilities: [...runner.profile.capabilities] });
  return { request, bootstrap, prefetched };
}
