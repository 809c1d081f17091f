import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { API_SERVER, FOR_WASM, go } from "./command.ts";
import { FOR_KCL } from "./native.ts";
import { fromRoot } from "./paths.ts";

export const GO_NOTICES = ".build/go-notices.txt";
const RULE = "=".repeat(80);

function notice(title: string, folder: string, licence = "See the project's own pages for its licence."): string {
  const names = readdirSync(folder).filter((name) =>
    /^(licen[cs]e|copying|notice|thirdpartynotices)(\W(?!go$|[cm]?js$).*)?$/i.test(name),
  );
  const texts = names.sort().map((name) => readFileSync(join(folder, name), "utf8").trim());
  return `${RULE}\n${title}\n${RULE}\n\n${texts.join("\n\n") || licence}\n\n`;
}

/** The licences of Go itself, of every module linked into a binary, and of those that the Kubernetes schemas come from. */
export function writeGoNotices(): void {
  const format =
    '{{if and (not .Main) (ne .Path "fixpoint/bridge")}}{{with or .Replace .}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}';
  const linked = go(
    ["list", "-deps", "-f", `{{with .Module}}${format}{{end}}`, "./cmd/cue", "./cmd/hcl", "./cmd/template"],
    { env: FOR_WASM, capture: true },
  );
  const native = go(["list", "-deps", "-f", `{{with .Module}}${format}{{end}}`, "."], { ...FOR_KCL, capture: true });
  const apiServer = go(["list", ...API_SERVER.flags, "-deps", "-f", `{{with .Module}}${format}{{end}}`, "./cmd/..."], {
    ...API_SERVER,
    capture: true,
  });
  const described = go(["list", "-m", "-f", format, "k8s.io/api", "k8s.io/apimachinery"], { capture: true });
  const modules = [...new Set(`${linked}\n${native}\n${apiServer}\n${described}`.split("\n").filter(Boolean))].sort();
  const [version = "", root = ""] = go(["env", "GOVERSION", "GOROOT"], { capture: true }).split(/\r?\n/);
  const notices = modules.map((line) => line.split("\t")).map(([title = "", folder = ""]) => notice(title, folder));
  writeFileSync(
    fromRoot(GO_NOTICES),
    [notice(`The Go runtime and standard library ${version}`, root, "BSD-3-Clause"), ...notices].join(""),
  );
}

function packageNotice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return notice(`${name} ${version}`, folder, `Licence: ${license}`);
}

/** `collect` notes the packages in a bundle, and belongs in the workers' builds too. `emit` writes their licences. */
export function noticesPlugins(): { collect(): Plugin; emit: Plugin } {
  const folders = new Set<string>();
  return {
    collect: () => ({
      name: "fixpoint-collect-packages",
      renderChunk(_code, { moduleIds }) {
        for (const id of moduleIds) {
          const [folder] = /^[^\0].*\/node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id.replaceAll("\\", "/")) ?? [];
          if (folder) folders.add(folder);
        }
      },
    }),
    emit: {
      name: "fixpoint-notices",
      generateBundle() {
        const source = [
          "Fixpoint is licensed under Apache-2.0, and this build includes the software below, unmodified.\n",
          "The source of each is published under the name and version given.\n\n",
          ...[...folders].sort().map(packageNotice),
          readFileSync(fromRoot(GO_NOTICES), "utf8"),
        ].join("");
        this.emitFile({ type: "asset", fileName: "third-party-notices.txt", source });
      },
    },
  };
}
