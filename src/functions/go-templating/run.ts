import { create } from "@bufbuild/protobuf";
import { parseDuration } from "../../kube/duration.ts";
import { validText } from "../../kube/go-string.ts";
import { stringAt } from "../../kube/json.ts";
import type { Answer, Moment } from "../../protocol/function.ts";
import { RequirementsSchema, type RunFunctionRequest } from "../../protocol/messages.ts";
import type { Notes } from "../../trace/notes.ts";
import type { StepEnvironment } from "../definition.ts";
import { setDesiredComposite, setDesiredResources } from "../sdk/desired.ts";
import { applyTtlFlag } from "../sdk/flags.ts";
import { decodeInput } from "../sdk/input.ts";
import { fatal, setTtl, startResponse } from "../sdk/response.ts";
import { addDeliveredToContext } from "./context.ts";
import { addDocument } from "./documents.ts";
import { type Draft, draftNotes, startDraft } from "./draft.ts";
import { faultOf } from "./failure.ts";
import { TemplateFault } from "./fault.ts";
import { inputSchema } from "./input.ts";
import { dataOf, jobOf } from "./job.ts";
import { noValuesIn } from "./no-values.ts";
import { executionNotes, ignoredInput, withFieldReads, withheldOf, withLoops } from "./notes.ts";
import { Output } from "./output.ts";
import { render } from "./rendering.ts";
import { templateOf } from "./sources.ts";

const TTL_ANNOTATION = "gotemplating.fn.crossplane.io/ttl";
const UNSENDABLE =
  "rpc error: code = Internal desc = grpc: error while marshaling: string field contains invalid UTF-8";

export async function runTemplate(
  environment: StepEnvironment,
  request: RunFunctionRequest,
  moment: Moment,
): Promise<Answer<Notes>> {
  const response = startResponse(request);
  applyTtlFlag(response, environment.flags);
  const decoded = decodeInput(inputSchema, request, environment.input);
  if (decoded.error !== undefined) return fatal(response, decoded.error, decoded.notes);
  const { input } = decoded;
  const { nanoseconds } = parseDuration(input.ttl ?? "");
  if (nanoseconds !== undefined) setTtl(response, nanoseconds);

  const data = dataOf(request);
  const draft = startDraft(request, response);
  draft.notes.ignored.push(...ignoredInput(input, environment.input));
  let notes: Notes = { saw: { language: "template", root: "", value: data } };
  try {
    const template = templateOf(input, environment, request);
    const evaluator = await environment.languages.load("template");
    const job = jobOf(template.text, input, data, environment.flags);
    const rendering = render(evaluator, job, moment);
    const output = new Output(rendering, template);
    const { ignored, ...observed } = executionNotes(rendering, template, request);
    draft.notes.ignored.push(...ignored);
    notes = { ...notes, ...observed, rendered: rendering.text };
    if (rendering.failure)
      throw faultOf(rendering.failure, { rendering, output, template, source: job.source }, environment.input);

    applyTtlAnnotation(draft);
    const manifests = output.manifests();
    for (const manifest of manifests) addDocument(draft, manifest);
    finish(draft);
    const withheld = withheldOf(rendering, template, (name) => draft.resources.has(name));
    const { resources = [], requirements = [], ...drafted } = draftNotes(draft);
    const noValues = noValuesIn(manifests, rendering, template);
    const misreadNumbers = output.misreadNumbers();
    notes = {
      ...notes,
      ...drafted,
      resources: withLoops(resources, rendering, template),
      requirements: withFieldReads(requirements, rendering, template),
      withheld,
      ...(misreadNumbers.length > 0 && { misreadNumbers }),
      ...(noValues.length > 0 && { noValues }),
    };
    return { response, notes };
  } catch (cause) {
    if (!(cause instanceof TemplateFault)) throw cause;
    notes = { ...notes, ignored: draftNotes(draft).ignored, errors: [cause.note] };
    // Upstream can cut an excerpt in the middle of a character, and then cannot send its own message.
    if (validText(cause.message) !== cause.message) return { error: UNSENDABLE, notes };
    return fatal(response, cause.message, notes);
  }
}

function applyTtlAnnotation({ request, response, notes }: Draft): void {
  const text = stringAt(request.observed?.composite?.resource, "metadata", "annotations", TTL_ANNOTATION);
  if (text === undefined) return;
  const { nanoseconds } = parseDuration(text);
  setTtl(response, nanoseconds ?? 0n);
  if (nanoseconds === undefined) {
    notes.ignored.push({
      message: `The XR's ${TTL_ANNOTATION} annotation "${text}" is not a duration, so the TTL is 0.`,
    });
  }
}

function finish(draft: Draft): void {
  const { response, composite, ready, selectors } = draft;
  setDesiredResources(response, draft.resources);
  const connectionDetails = Object.fromEntries(draft.connectionDetails);
  setDesiredComposite(response, { resource: composite, connectionDetails, ready });
  if (selectors.size > 0) {
    response.requirements = {
      ...create(RequirementsSchema),
      resources: Object.fromEntries(selectors),
      extraResources: Object.fromEntries(draft.legacySelectors),
    };
  }
  addDeliveredToContext(draft);
}
