import { isObject, objectAt, own, type Path, stringAt } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import { compareBytes } from "../../kube/order.ts";
import type { Files } from "../../kube/source.ts";
import type { RunFunctionRequest } from "../../protocol/messages.ts";
import { findTemplates } from "../../scenario/templates.ts";
import type { StepEnvironment } from "../definition.ts";
import { contextValue, ENVIRONMENT_KEY } from "../sdk/context.ts";
import { flagValue } from "../sdk/flags.ts";
import { TemplateFault } from "./fault.ts";
import type { Input } from "./input.ts";
import { joinParts, type Part, partInFile, partInString, type Template } from "./template.ts";

const knownIn = memo(
  (_environment: StepEnvironment): { last?: { readonly input: unknown; readonly template: Template } } => ({}),
);

/** Finds the template that the input names, once a run unless it comes with the request. Throws when there is none. */
export function templateOf(input: Input, environment: StepEnvironment, request: RunFunctionRequest): Template {
  const { last } = knownIn(environment);
  if (last && last.input === request.input && input.source !== "Environment") return last.template;
  const template = find(input, environment, request);
  knownIn(environment).last = { input: request.input, template };
  return template;
}

function find(input: Input, environment: StepEnvironment, request: RunFunctionRequest): Template {
  switch (input.source ?? "") {
    case "Inline":
      return inline(input, environment);
    case "FileSystem":
      return fileSystem(input.fileSystem?.dirPath, environment);
    case "Environment":
      return fromEnvironment(input.environment?.key, environment, request);
    case "":
      return defaultSource(environment);
    default:
      throw invalid(`invalid source: ${input.source}`, environment, ["source"]);
  }
}

function invalid(cause: string, environment: StepEnvironment, path: Path, advice?: string): TemplateFault {
  const message = advice ? `${cause}. ${advice}` : cause;
  return new TemplateFault(`invalid function input: ${cause}`, { message, range: environment.input.locate(path) });
}

function inline({ inline: { template, templates = [] } = {} }: Input, environment: StepEnvironment): Template {
  if (template) return joinParts([partInString(template, environment.input, ["inline", "template"])], "between");
  if (templates.length === 0) {
    throw invalid("inline.template or inline.templates should be provided", environment, ["inline"]);
  }
  const parts = templates.map((text, index) => partInString(text, environment.input, ["inline", "templates", index]));
  return joinParts(parts, "between");
}

function defaultSource(environment: StepEnvironment): Template {
  const folder = flagValue(environment.flags, "default-source");
  if (folder) return fileSystem(folder, environment);
  if (environment.embeddedFolder === undefined) throw invalid("source is required", environment, ["source"]);
  return readTemplates(environment.scenario.files, environment.embeddedFolder);
}

function fileSystem(path: string | undefined, environment: StepEnvironment): Template {
  if (!path) throw invalid("fileSystem.dirPath should be provided", environment, ["fileSystem"]);
  const { scenario, embeddedFolder } = environment;
  // A project's build puts an embedded function's files in /src.
  const mounts = new Map(scenario.settings.mounts);
  if (embeddedFolder !== undefined && !mounts.has("/src")) mounts.set("/src", embeddedFolder);
  const found = findTemplates(path, scenario.files, mounts, environment.input.locate([]).file);
  const cleaned = path.replace(/\/+/g, "/").replace(/^(\.\/)+(?=.)|(?<=.)\/$/g, "");
  // The walk passes over a dot-name even when it starts there.
  if (/(^|\/)\.[^/]*$/.test(cleaned) && (found !== undefined || cleaned === ".")) return joinParts([], "after");
  if (found === undefined) {
    const cause = `cannot read tmpl from the folder {${path}}: open ${cleaned}: no such file or directory`;
    const advice = "Add the folder to the scenario, or name it under `mounts` in scenario.yaml";
    throw invalid(cause, environment, ["fileSystem", "dirPath"], advice);
  }
  return readTemplates(scenario.files, found);
}

/** The file at this path, or the files under it, in the order of a walk that passes over dot-names. */
function readTemplates(files: Files, path: string): Template {
  const prefix = path === "" ? "" : `${path}/`;
  const walked = (file: string): string => file.replaceAll("/", "\0");
  const parts = [...files]
    .filter(([file]) => file === path || (file.startsWith(prefix) && !/(^|\/)\./.test(file.slice(prefix.length))))
    .sort(([a], [b]) => compareBytes(walked(a), walked(b)))
    .map(([file, text]) => partInFile(text, file));
  return joinParts(parts, "after");
}

function fromEnvironment(key: string | undefined, environment: StepEnvironment, request: RunFunctionRequest): Template {
  if (!key) throw invalid("environment.key should be provided", environment, ["environment"]);
  const unreadable = (cause: string): TemplateFault =>
    invalid(`cannot read tmpl from the environment: ${cause}`, environment, ["environment", "key"]);
  const values = contextValue(request, ENVIRONMENT_KEY);
  if (!isObject(values)) throw unreadable(`${ENVIRONMENT_KEY} key does not exist in context`);
  const text = own(values, key);
  if (text === undefined) throw unreadable(`key: ${key} does not exist`);
  if (typeof text !== "string") throw unreadable(`key: ${key} value is not a string`);
  return joinParts([environmentPart(text, key, environment)], "between");
}

/** The context does not say where a value came from, so this looks for the same text where it is usually kept. */
function environmentPart(text: string, key: string, { scenario, input }: StepEnvironment): Part {
  const config = scenario.required.find(({ object }) => stringAt(object, "data", key) === text);
  if (config) return partInString(text, config, ["data", key]);
  const { source, context } = scenario.settings;
  if (source && own(objectAt(context, ENVIRONMENT_KEY), key) === text) {
    return partInString(text, source, ["context", ENVIRONMENT_KEY, key]);
  }
  return { text, locate: () => input.locate(["environment", "key"]) };
}
