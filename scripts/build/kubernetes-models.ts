import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type JsonObject, objectAt } from "../../src/kube/json.ts";
import { CHECKED_VERSIONS } from "../../src/kube/kinds.ts";
import { go } from "./command.ts";
import { fromRoot } from "./paths.ts";

export const MODELS = {
  builtIn: "wasm/apiserver/builtin/generated/models.txt",
  metadata: "wasm/apiserver/custom/generated/models.txt",
} as const;

function write(path: string, models: readonly (readonly [string, unknown])[]): void {
  const bare = (key: string, value: unknown): unknown =>
    key === "description" && typeof value === "string" ? undefined : value;
  mkdirSync(dirname(fromRoot(path)), { recursive: true });
  writeFileSync(fromRoot(path), models.map(([name, model]) => `${name} ${JSON.stringify(model, bare)}\n`).join(""));
}

/** Takes the models that server-side apply needs from the OpenAPI documents that come with Kubernetes' Go module. */
export function writeKubernetesModels(): void {
  const { Dir: folder } = JSON.parse(
    go(["mod", "download", "-json", "k8s.io/kubernetes"], { cwd: "wasm/apiserver", capture: true }),
  );
  const models = new Map(
    CHECKED_VERSIONS.flatMap((apiVersion) => {
      const name = `${apiVersion === "v1" ? "api" : "apis"}__${apiVersion.replace("/", "__")}_openapi.json`;
      const document: JsonObject = JSON.parse(readFileSync(join(folder, "api/openapi-spec/v3", name), "utf8"));
      return Object.entries(objectAt(document, "components", "schemas") ?? {});
    }),
  );
  write(MODELS.builtIn, [...models]);
  write(
    MODELS.metadata,
    [...models].filter(([name]) => name.startsWith("io.k8s.apimachinery.pkg.apis.meta.")),
  );
}
