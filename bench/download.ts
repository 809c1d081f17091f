import { readFileSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { fromRoot } from "../scripts/build/paths.ts";
import { atMost, type Measurement } from "./measurement.ts";
import type { Site } from "./site.ts";

const BINARY_LIMITS_MB = { cue: 8, template: 3.5, hcl: 2.5 };

/** Only the page and the files that it names arrive, which shows that the passes wait for no worker, binary or editor. */
export async function* downloadBenchmarks({ browser, url }: Site): AsyncGenerator<Measurement> {
  const page = await browser.newPage({ serviceWorkers: "block" });
  const html = readFileSync(fromRoot("dist/app/index.html"), "utf8");
  const sent = new Set<string>();
  await page.context().route("**/*", (route) => {
    const path = route.request().url().slice(url.length) || "index.html";
    if (path !== "index.html" && !html.includes(path)) return undefined;
    sent.add(path);
    return route.continue();
  });
  await page.goto(url, { waitUntil: "commit" });
  await page.getByRole("columnheader", { name: /^Pass 2/ }).waitFor();
  const bytes = [...sent].reduce((sum, path) => sum + gzipSync(readFileSync(fromRoot("dist/app", path))).length, 0);
  await page.close();
  yield atMost("First visit, until the passes show, gzipped", bytes / 1000, "KB", 250);

  for (const [language, limit] of Object.entries(BINARY_LIMITS_MB)) {
    yield atMost(
      `The ${language} binary, gzipped`,
      statSync(fromRoot(`.build/wasm/${language}.wasm.gzip`)).size / 1e6,
      "MB",
      limit,
    );
  }
}
