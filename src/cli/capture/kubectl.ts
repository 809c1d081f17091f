import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { groupOf, type Kind, versionOf } from "../../kube/identity.ts";
import { isObject, type Json, type JsonObject, listAt } from "../../kube/json.ts";
import type { Labels } from "../../kube/metadata.ts";
import { InputError } from "../../kube/source.ts";

const MOST_OUTPUT = 256 * 2 ** 20;

export interface Query {
  /** As kubectl takes it: a kind, a plural or a short name, with or without its group. */
  readonly resource: string;
  /** Without one, the context's own. */
  readonly namespace?: string;
  readonly everywhere?: boolean;
  readonly names?: readonly string[];
  readonly labels?: Labels;
}

export interface Answer {
  /** Those that could be read, also when others could not. */
  readonly objects: readonly JsonObject[];
  /** In kubectl's words. */
  readonly error?: string;
}

/** kubectl's spelling of exactly one version of one kind. */
export const resourceOf = ({ apiVersion, kind }: Kind): string =>
  `${kind}.${versionOf(apiVersion)}.${groupOf(apiVersion)}`;

/** The user's own kubectl. Its only verb here is `get`, so a capture cannot change a cluster. */
export class Kubectl {
  readonly #flags: readonly string[];

  constructor(context: string | undefined) {
    this.#flags = ["--request-timeout=30s", ...(context === undefined ? [] : [`--context=${context}`])];
  }

  async get({ resource, namespace, everywhere, names = [], labels = {} }: Query): Promise<Answer> {
    const selector = Object.entries(labels).map(([key, value]) => `${key}=${value}`);
    const { output, error } = await this.#get([
      "--output=json",
      "--ignore-not-found",
      ...(namespace ? [`--namespace=${namespace}`] : everywhere ? ["--all-namespaces"] : []),
      ...(selector.length > 0 ? [`--selector=${selector.join(",")}`] : []),
      // Names come from the cluster and from functions, and must never be read as flags.
      "--",
      resource,
      ...names,
    ]);
    const objects = isObject(output) && output.kind !== "List" ? [output] : listAt(output, "items").filter(isObject);
    return { objects, error };
  }

  /** The name of a kind's CRD, from the discovery document of its group. */
  async crdName({ apiVersion, kind }: Kind): Promise<string | undefined> {
    const group = groupOf(apiVersion);
    const { output } = await this.#get([
      `--raw=/apis/${[group, versionOf(apiVersion)].map(encodeURIComponent).join("/")}`,
    ]);
    const served = listAt(output, "resources").filter(isObject);
    const plural = served.find((each) => each.kind === kind && !String(each.name).includes("/"))?.name;
    return plural === undefined ? undefined : `${plural}.${group}`;
  }

  async #get(args: readonly string[]): Promise<{ readonly output: Json; readonly error?: string }> {
    const running = promisify(execFile)("kubectl", ["get", ...this.#flags, ...args], { maxBuffer: MOST_OUTPUT });
    const { stdout, error } = await running.then(({ stdout }) => ({ stdout, error: undefined }), failed);
    return { output: stdout.trim() === "" ? null : JSON.parse(stdout), error };
  }
}

function failed(failure: NodeJS.ErrnoException & { stdout: string; stderr: string }): {
  stdout: string;
  error: string;
} {
  if (failure.code === "ENOENT") {
    throw new InputError("capture reads the cluster with kubectl, which is not on the PATH. Install it, and try again");
  }
  if (typeof failure.code !== "number") return { stdout: "", error: failure.message };
  // kubectl logs each retry of its discovery before it gives the cause.
  const causes = failure.stderr.split("\n").filter((line) => line !== "" && !/^[EWI]\d{4} /.test(line));
  return { stdout: failure.stdout, error: causes.join(" ").replace(/^error: /, "") };
}
