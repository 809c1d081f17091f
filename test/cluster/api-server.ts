import { execFileSync, spawn } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

/** Each is a user, its token and a context. Only the first is an administrator. */
const USERS = ["admin", "reader", "developer"];

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

function writeConfiguration(at, port) {
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFileSync(at("accounts.key"), privateKey.export({ type: "pkcs1", format: "pem" }));
  const tokens = USERS.map((user, i) => `${user},${user},${user},${i === 0 ? "system:masters" : "people"}\n`);
  writeFileSync(at("tokens.csv"), tokens.join(""));
  const rules = [{ level: "Metadata", userGroups: ["people"], omitStages: ["RequestReceived"] }];
  writeFileSync(at("audit.json"), JSON.stringify({ apiVersion: "audit.k8s.io/v1", kind: "Policy", rules }));
  const cluster = { server: `https://127.0.0.1:${port}`, "certificate-authority": at("certs/apiserver.crt") };
  const kubeconfig = {
    apiVersion: "v1",
    kind: "Config",
    "current-context": "reader",
    clusters: [{ name: "test", cluster }],
    users: USERS.map((name) => ({ name, user: { token: name } })),
    contexts: USERS.map((name) => ({ name, context: { cluster: "test", user: name } })),
  };
  writeFileSync(at("kubeconfig"), JSON.stringify(kubeconfig));
}

/** Starts etcd and kube-apiserver on loopback. `env` keeps kubectl away from the user's own configuration. */
export async function startApiServer() {
  for (const program of ["etcd", "kube-apiserver"]) execFileSync(program, ["--version"]);
  const folder = mkdtempSync(join(tmpdir(), "fixpoint-cluster-"));
  const at = (name) => join(folder, name);
  const [client, peer, secure] = await freePorts(3);
  const [clientUrl, peerUrl] = [client, peer].map((port) => `http://127.0.0.1:${port}`);
  writeConfiguration(at, secure);

  let log = "";
  const run = (program, flags) => {
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`);
    const child = spawn(program, args, { stdio: ["ignore", "ignore", "pipe"] });
    child.stderr.on("data", (text) => {
      log = `${log}${text}`.slice(-4000);
    });
    return { child, exited: once(child, "exit") };
  };
  const programs = [
    run("etcd", {
      "data-dir": at("etcd"),
      "listen-client-urls": clientUrl,
      "advertise-client-urls": clientUrl,
      "listen-peer-urls": peerUrl,
      "initial-advertise-peer-urls": peerUrl,
      "initial-cluster": `default=${peerUrl}`,
      "unsafe-no-fsync": true,
    }),
    run("kube-apiserver", {
      "etcd-servers": clientUrl,
      "bind-address": "127.0.0.1",
      "advertise-address": "127.0.0.1",
      "endpoint-reconciler-type": "none",
      "secure-port": secure,
      "cert-dir": at("certs"),
      "token-auth-file": at("tokens.csv"),
      "authorization-mode": "RBAC",
      "service-account-issuer": "fixpoint",
      "service-account-key-file": at("accounts.key"),
      "service-account-signing-key-file": at("accounts.key"),
      "service-cluster-ip-range": "10.0.0.0/24",
      "audit-policy-file": at("audit.json"),
      "audit-log-path": at("audit.log"),
    }),
  ];

  const env = { HOME: folder, KUBECONFIG: at("kubeconfig"), KUBECACHEDIR: at("cache"), NO_PROXY: "127.0.0.1" };
  const kubectl = (args, input) =>
    execFileSync("kubectl", ["--context=admin", ...args], {
      env: { ...process.env, ...env },
      input,
      encoding: "utf8",
      stdio: "pipe",
    });
  async function stop() {
    for (const { child } of programs) child.kill("SIGKILL");
    await Promise.all(programs.map(({ exited }) => exited));
    rmSync(folder, { recursive: true, force: true });
  }
  /** What everyone but the administrator has asked of the server. */
  const verbs = () => [
    ...new Set(
      readFileSync(at("audit.log"), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).verb),
    ),
  ];

  for (let tries = 0; tries < 200 && programs.every(({ child }) => child.exitCode === null); tries++) {
    try {
      kubectl(["get", "--raw=/readyz"]);
      return { env, kubectl, verbs, stop };
    } catch {
      await sleep(500);
    }
  }
  await stop();
  throw new Error(`kube-apiserver did not start:\n${log}`);
}
