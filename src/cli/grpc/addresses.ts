import { stringAt } from "../../kube/json.ts";
import { type Files, InputError, type SourceDocument } from "../../kube/source.ts";

/** `host:port`, by `functionRef` name. */
export type Addresses = ReadonlyMap<string, string>;

const RUNTIME = "render.crossplane.io/runtime";
const TARGET = "render.crossplane.io/runtime-development-target";

/** Undefined for anything but `host:port`, which may follow gRPC's `dns:`, `dns:///` or `passthrough:///`. */
function hostAndPort(address: string): { host: string; port: string } | undefined {
  const [, host, port] =
    /^(?:(?:dns|passthrough):(?:\/\/\/|\/)?(?=.*:))?([\w.-]*|\[[\da-fA-F:]+\]):(\d{1,5})$/.exec(address) ?? [];
  if (host === undefined || port === undefined || Number(port) > 65_535) return undefined;
  return { host: host || "localhost", port };
}

function isLoopback(host: string): boolean {
  return host === "localhost" || host === "[::1]" || /^127(\.(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)){3}$/.test(host);
}

/** Reads `NAME=ADDRESS` pairs, which the user typed and so may name any host. */
export function namedAddresses(pairs: readonly string[]): Addresses {
  return new Map(
    pairs.map((pair) => {
      const name = pair.slice(0, Math.max(0, pair.indexOf("=")));
      const address = hostAndPort(pair.slice(name.length + 1));
      if (!name || !address)
        throw new InputError(`--function ${pair}: expected NAME=HOST:PORT, such as function-python=127.0.0.1:9443`);
      return [name, `${address.host}:${address.port}`];
    }),
  );
}

/** A misspelt name would leave the built-in function to answer in place of the one that was meant. */
export function checkNamesAreUsed(named: Addresses, files: Files, called: ReadonlySet<string>): void {
  // A run may end before it reaches a step, so a name that some file has is given the benefit of the doubt.
  const isWritten = (name: string): boolean =>
    [...files.values()].some((text) => text.includes(name) && text.split(/[^\w.-]+/).includes(name));
  const stray = [...named.keys()].find((name) => !called.has(name) && !isWritten(name));
  if (stray !== undefined) throw new InputError(`--function ${stray}: no step calls a function of that name`);
}

/**
 * Adds the Functions in files on disk that are not built in and are annotated for the Development runtime.
 * A repository may be a stranger's, so its annotations can only choose this machine.
 */
export async function withAnnotated(
  named: Addresses,
  files: Files,
  overrides: ReadonlyMap<string, string> = new Map(),
): Promise<Addresses> {
  const addresses = new Map(named);
  const marker = overrides.has(RUNTIME) ? "pkg.crossplane.io" : RUNTIME;
  const candidates = [...files].filter(([path, text]) => /\.(ya?ml|json)$/i.test(path) && text.includes(marker));
  if (candidates.length === 0) return addresses;

  const { builtInByPackage } = await import("../../functions/recognition.ts");
  for (const { object, locate } of await functionsIn(candidates)) {
    const annotation = (key: string): string | undefined =>
      overrides.get(key) ?? stringAt(object, "metadata", "annotations", key);
    const name = stringAt(object, "metadata", "name") ?? "";
    if (addresses.has(name) || builtInByPackage(object) || annotation(RUNTIME) !== "Development") continue;
    const target = annotation(TARGET) || "localhost:9443";
    const address = hostAndPort(target);
    if (!address || !isLoopback(address.host)) {
      const message = `an annotation may only choose a loopback address, and ${JSON.stringify(target)} is not one. To call it, pass --function ${name}=HOST:PORT`;
      throw new InputError(message, locate(["metadata", "annotations", TARGET]));
    }
    addresses.set(name, `${address.host}:${address.port}`);
  }
  return addresses;
}

async function functionsIn(files: readonly (readonly [string, string])[]): Promise<SourceDocument[]> {
  const { readObjects } = await import("../../kube/yaml/read.ts");
  return files.flatMap(([path, text]) => {
    try {
      return readObjects(path, text).filter(({ object }) => object.kind === "Function");
    } catch {
      // The loader reports a broken file, if it has a role.
      return [];
    }
  });
}
