import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fromRoot } from "../scripts/build/paths.ts";
import { identityOf } from "../src/kube/identity.ts";
import { withMetadata } from "../src/kube/metadata.ts";
import { readObjects } from "../src/kube/yaml/read.ts";
import { type Case, folderOf } from "./cases.ts";
import type { Command } from "./commands.ts";

/** A real `crossplane` CLI, the engine that it calls, and the addresses of running functions by name. */
export interface RealCrossplane {
  readonly cli: string;
  readonly binary: string;
  readonly functions: ReadonlyMap<string, string>;
}

export function renderArguments(testCase: Case): string[] {
  const inputs = { "--xrd": "xrd.yaml", "-e": "required-resources.yaml", "-o": "observed-resources.yaml" };
  const flags = Object.entries(inputs).filter(([, file]) => existsSync(join(folderOf(testCase), file)));
  return ["render", "xr.yaml", "composition.yaml", "functions.yaml", "-r", "-c", ...flags.flat()];
}

/**
 * `crossplane render` at its best: no Docker, and its functions already running. Undefined when one of the folder's
 * functions has no address.
 */
export function realCommand(
  real: RealCrossplane | undefined,
  cwd: string,
  args: readonly string[],
): Command | undefined {
  const functions = readObjects("functions.yaml", readFileSync(join(cwd, "functions.yaml"), "utf8"));
  const targets = functions.map(({ object }) => real?.functions.get(identityOf(object).name));
  if (!real || targets.includes(undefined)) return undefined;
  const documents = functions.map(({ object }, index) => {
    const annotations = {
      "render.crossplane.io/runtime": "Development",
      "render.crossplane.io/runtime-development-target": targets[index] ?? "",
    };
    return JSON.stringify(withMetadata(object, { annotations }));
  });
  mkdirSync(fromRoot(".build/bench"), { recursive: true });
  const running = fromRoot(".build/bench/running-functions.yaml");
  writeFileSync(running, documents.join("\n---\n"));
  const withRunning = args.map((argument) => (argument === "functions.yaml" ? running : argument));
  return { program: real.cli, args: [...withRunning, "--crossplane-binary", real.binary], cwd };
}
