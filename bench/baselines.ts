import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { go } from "../scripts/build/command.ts";
import { identityOf } from "../src/kube/identity.ts";
import { withMetadata } from "../src/kube/metadata.ts";
import { readObjects } from "../src/kube/yaml/read.ts";
import { type Case, folderOf } from "./cases.ts";
import { median } from "./measurement.ts";

const RUNS = 15;

/** A real `crossplane` CLI, the engine that it calls, and the addresses of running functions by name. */
export interface RealCrossplane {
  readonly cli: string;
  readonly binary: string;
  readonly functions: ReadonlyMap<string, string>;
}

/** The Go code of the case's language, built natively, on all of the case's passes. */
export function nativeMilliseconds({ language }: Case): number | undefined {
  if (!language) return undefined;
  const output = go(["test", `./${language}`, "-run=^$", "-bench=^BenchmarkRecorded$", "-benchtime=0.5s", "-count=5"], {
    capture: true,
  });
  return median([...output.matchAll(/([\d.]+) ns\/op/g)].map(([, nanoseconds]) => Number(nanoseconds) / 1e6));
}

export function renderArguments(testCase: Case, functions = "functions.yaml"): string[] {
  const inputs = { "--xrd": "xrd.yaml", "-e": "required-resources.yaml", "-o": "observed-resources.yaml" };
  const flags = Object.entries(inputs).filter(([, file]) => existsSync(join(folderOf(testCase), file)));
  return ["render", "xr.yaml", "composition.yaml", functions, "-r", "-c", ...flags.flat()];
}

/** The median wall time of a command, after one run that is not counted. It must succeed. */
export function commandMilliseconds(program: string, args: readonly string[], cwd: string, runs = RUNS): number {
  const times = Array.from({ length: runs + 1 }, () => {
    const start = performance.now();
    execFileSync(program, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
    return performance.now() - start;
  });
  return median(times.slice(1));
}

/** `crossplane render` at its best: no Docker, and its functions already running. */
export function realMilliseconds(testCase: Case, { cli, binary, functions }: RealCrossplane): number {
  const folder = folderOf(testCase);
  const documents = readObjects("functions.yaml", readFileSync(join(folder, "functions.yaml"), "utf8")).map(
    ({ object }) => {
      const { name } = identityOf(object);
      const target = functions.get(name);
      if (target === undefined) throw new Error(`${testCase.name} needs --function ${name}=ADDRESS`);
      const annotations = {
        "render.crossplane.io/runtime": "Development",
        "render.crossplane.io/runtime-development-target": target,
      };
      return JSON.stringify(withMetadata(object, { annotations }));
    },
  );
  const scratch = mkdtempSync(join(tmpdir(), "fixpoint-bench-"));
  try {
    writeFileSync(join(scratch, "functions.yaml"), documents.join("\n---\n"));
    return commandMilliseconds(
      cli,
      [...renderArguments(testCase, join(scratch, "functions.yaml")), "--crossplane-binary", binary],
      folder,
    );
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export interface Baseline {
  readonly native?: number;
  readonly real?: number;
}
