import { parseDuration } from "../../kube/duration.ts";
import { InputError } from "../../kube/source.ts";
import { namedAddresses, withAnnotated } from "../grpc/addresses.ts";
import { type CodeFlags, readCode } from "../render/code.ts";
import { type ContextFlags, keyValuePairs, readContext } from "../render/context.ts";
import { ignoredFlagsIn } from "../render/ignored-flags.ts";
import { type InputFlags, type RenderPaths, readInputs } from "../render/inputs.ts";
import { type VersionFlags, versionOf } from "../render/version.ts";
import { withEvaluation } from "../supervision.ts";
import { print, tell } from "../terminal/output.ts";

export interface RenderFlags extends InputFlags, CodeFlags, ContextFlags, VersionFlags {
  readonly includeFunctionResults?: boolean;
  readonly includeContext?: boolean;
  readonly includeFullXr?: boolean;
  readonly functionAnnotations: readonly string[];
  readonly timeout: string;
  readonly function: readonly string[];
}

export async function render(paths: RenderPaths, flags: RenderFlags): Promise<void> {
  const timeout = parseDuration(flags.timeout);
  if ("error" in timeout) throw new InputError(`--timeout: ${timeout.error}`);
  for (const flag of ignoredFlagsIn(flags))
    tell(`note: ${flag} is ignored, since fixpoint runs no Docker and builds no project`);

  const crossplane = versionOf(flags);
  const named = namedAddresses(flags.function);

  const rendered = await withEvaluation(
    async (evaluation) => {
      const { files, roles } = readInputs(paths, flags);
      const pipeline = roles.composition ?? roles.xr;
      evaluation.expect(files.get(pipeline) ?? "");
      const code = readCode(pipeline, files.get(pipeline) ?? "", flags);
      const functions = new Map([...files].filter(([path]) => roles.functions?.includes(path)));
      const annotations = new Map(keyValuePairs("--function-annotations", flags.functionAnnotations, ","));
      const addresses = await withAnnotated(named, functions, annotations);
      return evaluation.render(new Map([...code, ...files]), addresses, {
        results: flags.includeFunctionResults ?? false,
        context: flags.includeContext ?? false,
        fullXr: flags.includeFullXr ?? false,
        inputs: { ...roles, context: await readContext(flags), crossplane },
        named: [...named.keys()],
      });
    },
    { runSeconds: timeout.seconds, brief: true },
  );

  for (const { message, range } of rendered.notes ?? []) tell(`note: ${message}`, range);
  if ("output" in rendered) return print(rendered.output);
  tell(rendered.failure, rendered.range);
  process.exitCode = 1;
}
