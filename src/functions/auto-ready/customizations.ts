import { groupOf, identityOf, versionOf } from "../../kube/identity.ts";
import { type JsonObject, objectAt, own, type Path } from "../../kube/json.ts";
import type { Languages } from "../../languages/evaluator.ts";
import { Ready } from "../../protocol/messages.ts";
import { compileOverObject } from "../cel/programs.ts";
import { flagValue } from "../sdk/flags.ts";
import type { Input } from "./input.ts";
import type { Verdict } from "./verdict.ts";

export const GATE = "CELHealthcheckCustomizations";

const PREFIXES = {
  parse: "failed to compile query",
  check: "failed to compile query",
  plan: "failed to create program from the cel query",
  run: "failed to eval the program",
};

export function gateIsOpen(flags: readonly string[] | undefined): boolean {
  const gates = (flagValue(flags, "feature-gates") ?? "")
    .split(",")
    .map((gate) => gate.split("=").map((part) => part.trim()));
  const setting = (name: string): string | undefined => gates.findLast(([gate]) => gate === name)?.[1];
  return /^(1|t|T|true|TRUE|True)$/.test(setting(GATE) ?? setting("AllAlpha") ?? "");
}

/** The expressions that the input points to in the context, or nothing if that path does not lead to a map. */
export function contextChecks(path: string | undefined, context: JsonObject | undefined): JsonObject | undefined {
  if (path === undefined) return {};
  const keys = [...path.matchAll(/\[([^[\]]+)\]|[^.[\]]+/g)].map(([whole, bracketed]) => bracketed ?? whole);
  return keys.length === 0 ? undefined : objectAt(context, ...keys);
}

/** The expression for an object's kind, and the path of the input that gives it. */
export function customCheck(
  observed: JsonObject,
  input: Input,
  fromContext: JsonObject | undefined,
): { readonly expression: string; readonly path: Path } | undefined {
  const { apiVersion, kind } = identityOf(observed);
  const key = `${groupOf(apiVersion)}_${versionOf(apiVersion)}_${kind}`;
  const inline = own(input.celHealthCheckCustomization, key);
  if (inline !== undefined) return { expression: inline, path: ["celHealthCheckCustomization", key] };
  const expression = own(fromContext, key);
  return typeof expression === "string" ? { expression, path: ["celHealthCheckCustomizationFrom"] } : undefined;
}

/** A verdict, or the text of the Warning that upstream gives in its place. */
export async function customVerdict(
  expression: string,
  observed: JsonObject,
  languages: Languages,
): Promise<Verdict | string> {
  const program = await compileOverObject(expression, languages);
  if ("error" in program) return `${PREFIXES[program.stage]}: ${program.error}`;
  if (program.type !== "bool") return "celQuery does not return a bool type";
  const result = program.run(observed);
  if (result.error !== undefined) return `${PREFIXES.run}: ${result.error}`;
  const ready = result.value === true;
  return { ready: ready ? Ready.TRUE : Ready.FALSE, why: `its CEL health check is ${ready}` };
}
