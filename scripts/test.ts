import { buildAll } from "./build/all.ts";
import { findChromium, NO_CHROMIUM } from "./build/browser.ts";
import { API_SERVER, command, FOR_WASM, giveUp, go } from "./build/command.ts";
import { FOR_KCL } from "./build/native.ts";

const npm = (script: string): string => command("npm", ["run", "--silent", script]);

function checkGoFormat(): void {
  const unformatted = command("gofmt", ["-l", "wasm", "native"], { capture: true });
  if (unformatted) giveUp(`Run gofmt -w on:\n${unformatted}`);
}

const STEPS: Record<string, () => unknown> = {
  Build: buildAll,
  Lint: () => npm("lint"),
  "Go lint": () => [
    checkGoFormat(),
    go(["vet", "./..."]),
    go(["vet", "./..."], FOR_KCL),
    go(["vet", "./cmd/cue", "./cmd/hcl", "./cmd/template", "fixpoint/bridge"], { env: FOR_WASM }),
    go(["vet", ...API_SERVER.flags, "./..."], API_SERVER),
  ],
  Types: () => npm("typecheck"),
  "Import rules": () => npm("lint:imports"),
  "Dead code": () => npm("lint:unused"),
  "Go tests": () => [go(["test", "./..."]), go(["test", "./..."], FOR_KCL)],
  "Unit tests": () => command("vitest", ["run", "--project", "unit"]),
  "Browser tests": () => command("playwright", ["test", "--project", "chromium"]),
};

if (!findChromium()) giveUp(NO_CHROMIUM);
for (const [name, step] of Object.entries(STEPS)) {
  console.log(`\n== ${name}`);
  await step();
}
