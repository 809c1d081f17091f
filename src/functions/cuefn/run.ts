import { quote } from "../../kube/go-string.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { Answer } from "../../protocol/function.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import type { Notes } from "../../trace/notes.ts";
import type { StepEnvironment } from "../definition.ts";
import { decodeInput } from "../sdk/input.ts";
import { crashed, fatal, startResponse } from "../sdk/response.ts";
import { isPanic } from "./binary.ts";
import { inputsOf } from "./inputs.ts";
import { buildModule } from "./modules.ts";
import { notesOf, startOfModule } from "./notes.ts";
import { digestFault, resolveReference } from "./reference.ts";
import { render } from "./render.ts";
import { respond } from "./respond.ts";
import { inputSchema } from "./step-input.ts";

export async function runCuefn(environment: StepEnvironment, request: RunFunctionRequest): Promise<Answer<Notes>> {
  try {
    return await answer(environment, request);
  } catch (cause) {
    if (!isPanic(cause)) throw cause;
    const message = `CUE itself failed on this module, as it would inside cuefn: ${cause.message}`;
    return crashed({ errors: [{ message, range: environment.input.locate(["module"]) }] });
  }
}

async function answer(environment: StepEnvironment, request: RunFunctionRequest): Promise<Answer<Notes>> {
  const response = startResponse(request);
  const refuse = (field: string, error: string, message = error): Answer<Notes> =>
    fatal(response, error, { errors: [{ message, range: environment.input.locate([field]), unparsed: true }] });

  const decoded = decodeInput(inputSchema, request, environment.input);
  if (decoded.error !== undefined) return fatal(response, decoded.error, decoded.notes);
  const { module: ref, expectedDigest } = decoded.input;
  if (!ref) return refuse("module", 'input field "module" is required');
  const badDigest = expectedDigest && digestFault(expectedDigest);
  if (badDigest) {
    const cause = `invalid expected digest for module ${quote(ref)}: ${badDigest}`;
    return refuse("expectedDigest", `cannot build module loader for ${quote(ref)}: ${cause}`, cause);
  }
  const bodiless = sortedEntries(request.observed?.resources ?? {}).find(([, { resource }]) => !resource);
  if (bodiless) {
    const cause = `observed composed resource ${quote(bodiless[0])} has no resource body`;
    return fatal(response, `cannot get observed composed resources: ${cause}`);
  }

  const cannotRender = `cannot render CUE module ${quote(ref)}`;
  const resolved = resolveReference(environment.scenario, ref);
  if ("error" in resolved) return refuse("module", `${cannotRender}: ${resolved.error}`, resolved.advice);
  const build = buildModule(await environment.languages.load("cue"), environment.scenario, resolved.folder);
  const rendered = render(build, ref, inputsOf(request));
  const call = { request, environment, folder: resolved.folder, build };
  const notes = notesOf(call, rendered);
  if (rendered.error) return fatal(response, `${cannotRender}: ${rendered.error.message}`, notes);

  const unfit = respond(request, response, ref, rendered.output);
  if (unfit === undefined) return { response, notes };
  const message = "The module's output has a number that does not fit in 64 bits. Write it as a string.";
  return fatal(response, unfit, { ...notes, errors: [{ message, range: startOfModule(call) }] });
}
