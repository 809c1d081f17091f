import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { copyFileSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { identityOf } from "../../src/kube/identity.ts";
import { type JsonObject, objectAt, withValue } from "../../src/kube/json.ts";
import { readObjects } from "../../src/kube/yaml/read.ts";
import { Api, eventually } from "./api.ts";

const PORTS = { etcd: 4271, peer: 4272, api: 4273, function: 4274, webhook: 4275, metrics: 4276, health: 4277 };
const at = (port: number): string => `127.0.0.1:${port}`;

export function objectsIn(path: string): JsonObject[] {
  return readObjects(path, readFileSync(path, "utf8")).map(({ object }) => object);
}

/** Paused, so that Crossplane pulls no image, and served by the function that runs here. */
export async function installRevision(api: Api, revision: JsonObject): Promise<void> {
  await api.create(withValue(revision, ["metadata", "annotations", "crossplane.io/paused"], "true"));
  const status = { ...objectAt(revision, "status"), endpoint: at(PORTS.function) };
  await api.send("PATCH", `${await api.pathOf(identityOf(revision))}/status`, { status });
}

/** One self-signed certificate serves as the authority, and for every server and client. */
function writeCredentials(folder: string): { readonly ca: string; readonly token: string } {
  const flags = "-x509 -newkey rsa:2048 -nodes -keyout tls.key -out tls.crt -subj /CN=recorder -addext";
  execFileSync("openssl", ["req", ...flags.split(" "), "subjectAltName=IP:127.0.0.1"], {
    cwd: folder,
    stdio: "ignore",
  });
  copyFileSync(join(folder, "tls.crt"), join(folder, "ca.crt"));
  const token = randomUUID();
  writeFileSync(join(folder, "tokens.csv"), `${token},admin,admin,system:masters\n`);
  const kubeconfig = {
    clusters: [{ name: "c", cluster: { server: `https://${at(PORTS.api)}`, "certificate-authority": "ca.crt" } }],
    users: [{ name: "u", user: { token } }],
    contexts: [{ name: "c", context: { cluster: "c", user: "u" } }],
    "current-context": "c",
  };
  writeFileSync(join(folder, "kubeconfig"), JSON.stringify(kubeconfig));
  return { ca: readFileSync(join(folder, "ca.crt"), "utf8"), token };
}

/** Starts Kubernetes with only its garbage collector, Crossplane and function-go-templating. They end with this process. */
export async function startCluster(source: string, folder: string): Promise<Api> {
  const { ca, token } = writeCredentials(folder);
  const api = new Api({ port: PORTS.api, ca, token });
  const env = { ...process.env, KUBECONFIG: "kubeconfig", TLS_SERVER_CERTS_DIR: ".", TLS_CLIENT_CERTS_DIR: "." };
  function start(program: string, flags: string): void {
    const log = openSync(join(folder, `${program}.log`), "w");
    const child = spawn(program, flags.split(/\s+/), { cwd: folder, env, stdio: ["ignore", log, log] });
    process.on("exit", () => child.kill("SIGKILL"));
  }

  const etcd = `http://${at(PORTS.etcd)}`;
  start(
    "etcd",
    `--listen-client-urls=${etcd} --advertise-client-urls=${etcd} --listen-peer-urls=http://${at(PORTS.peer)}`,
  );
  start(
    "kube-apiserver",
    `--etcd-servers=${etcd} --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --secure-port=${PORTS.api}
     --endpoint-reconciler-type=none --tls-cert-file=tls.crt --tls-private-key-file=tls.key --token-auth-file=tokens.csv
     --authorization-mode=RBAC --service-account-key-file=tls.key --service-account-signing-key-file=tls.key
     --service-account-issuer=recorder --service-cluster-ip-range=10.0.0.0/24 --disable-admission-plugins=ServiceAccount`,
  );
  start("function-go-templating", `--address=${at(PORTS.function)}`);
  await eventually(() => api.create({ apiVersion: "v1", kind: "Namespace", metadata: { name: "crossplane-system" } }));

  const crds = join(source, "cluster/crds");
  for (const crd of readdirSync(crds).flatMap((name) => objectsIn(join(crds, name)))) await api.create(crd);
  const clientConfig = { url: `https://${at(PORTS.webhook)}/validate-no-usages`, caBundle: btoa(ca) };
  const [configuration] = objectsIn(join(source, "cluster/webhookconfigurations/usage.yaml"));
  await api.create({ ...configuration, webhooks: [{ ...objectAt(configuration, "webhooks", 0), clientConfig }] });
  await eventually(() =>
    installRevision(api, {
      apiVersion: "pkg.crossplane.io/v1",
      kind: "FunctionRevision",
      metadata: { name: "function-go-templating-1", labels: { "pkg.crossplane.io/package": "function-go-templating" } },
      spec: { desiredState: "Active", image: "functions.invalid/function-go-templating:v1", revision: 1 },
      status: { capabilities: ["composition", "operation"] },
    }),
  );
  start(
    "crossplane-core",
    `core start --enable-operations --xpkg-cache-dir=cache --webhook-port=${PORTS.webhook}
     --metrics-port=${PORTS.metrics} --health-probe-port=${PORTS.health}`,
  );
  start(
    "kube-controller-manager",
    "--kubeconfig=kubeconfig --controllers=garbagecollector --leader-elect=false --secure-port=0",
  );
  return api;
}
