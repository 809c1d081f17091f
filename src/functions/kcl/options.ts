import { type Json, type JsonObject, listAt, objectAt, stringAt, valueAt } from "../../kube/json.ts";
import { InputError } from "../../kube/source.ts";
import { readObjects } from "../../kube/yaml/read.ts";
import { kclSourceOf } from "../../scenario/kcl-modules.ts";
import { findTemplates } from "../../scenario/templates.ts";
import type { StepEnvironment } from "../definition.ts";
import { marshalProtoJson } from "../sdk/go-value.ts";
import type { Options } from "./engine.ts";
import type { Spec } from "./input.ts";

type Argument = Options["arguments"][number];

/** The function gives inline code no `config.arguments`, unless it vendors. */
export function ignoresArguments({ source = "", config }: Spec): boolean {
  return source !== "" && kclSourceOf(source).type === "inline" && !config?.vendor;
}

function argumentOf(text: string): Argument {
  const [name = "", ...value] = text.split("=");
  return { name, value: value.join("=") };
}

function settingsOf(spec: Spec, { scenario, input }: StepEnvironment): JsonObject[] {
  return (spec.config?.settings ?? []).map((path, index) => {
    const file = findTemplates(path, scenario.files, scenario.settings.mounts, input.locate([]).file) ?? "";
    const text = scenario.files.get(file);
    if (text !== undefined) return readObjects(file, text)[0]?.object ?? {};
    throw new InputError(
      `the KCL settings file ${path} is not among these files`,
      input.locate(["spec", "config", "settings", index]),
    );
  });
}

const textsAt = (value: Json | undefined, key: string): string[] =>
  listAt(value, key).flatMap((item) => stringAt(item) ?? []);

/** The compiler's options, from the step's config, its settings files and the module's profile. */
export function optionsOf(spec: Spec, profile: JsonObject, environment: StepEnvironment): Options {
  const { config = {} } = spec;
  const settings = settingsOf(spec, environment);
  const tables = [profile, ...settings.map((each) => objectAt(each, "kcl_cli_configs"))];
  const flag = (key: string): boolean => tables.some((table) => valueAt(table, key) === true);
  const fromSettings = settings
    .flatMap((each) => listAt(each, "kcl_options"))
    .map((option) => ({
      name: stringAt(option, "key") ?? "",
      value: stringAt(option, "value") ?? marshalProtoJson(valueAt(option, "value") ?? null),
    }));
  return {
    arguments: [
      ...textsAt(profile, "options").map(argumentOf),
      { name: "items", value: "[]" },
      { name: "PATH", value: "" },
      { name: "env", value: "{}" },
      ...fromSettings,
      ...(ignoresArguments(spec) ? [] : (config.arguments ?? []).map(argumentOf)),
    ],
    pathSelectors: [...textsAt(profile, "selectors"), ...(config.pathSelectors ?? [])],
    sortKeys: config.sortKeys || flag("sort_keys"),
    showHidden: config.showHidden || flag("show_hidden"),
    disableNone: config.disableNone || flag("disable_none"),
    strictRangeCheck: config.strictRangeCheck || flag("strict_range_check"),
  };
}
