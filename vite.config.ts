import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { examplesPlugin } from "./scripts/build/examples-plugin.ts";
import { lessonsPlugin } from "./scripts/build/lessons-plugin.ts";
import { noticesPlugins } from "./scripts/build/notices.ts";
import { securityPlugin } from "./scripts/build/security-plugin.ts";
import { serviceWorkerPlugin } from "./scripts/build/service-worker-plugin.ts";
import { workerImportsPlugin } from "./scripts/build/worker-imports-plugin.ts";

const notices = noticesPlugins();
const rolldownOptions = { checks: { bundlerTimings: false } };

export default defineConfig({
  base: "./",
  plugins: [
    react(),
    examplesPlugin(),
    lessonsPlugin(),
    securityPlugin(),
    serviceWorkerPlugin(),
    notices.collect(),
    notices.emit,
  ],
  resolve: {
    // monaco-yaml imports this by a path that monaco-editor no longer exports.
    alias: { "monaco-editor/esm/vs/editor/editor.worker.js": "monaco-editor/editor/editor.worker.js" },
  },
  optimizeDeps: { include: ["monaco-yaml/yaml.worker.js"], entries: ["index.html", "src/**/*.worker.ts"] },
  worker: { format: "es", plugins: () => [notices.collect(), workerImportsPlugin()], rolldownOptions },
  build: {
    outDir: "dist/app",
    emptyOutDir: true,
    target: "es2023",
    chunkSizeWarningLimit: 4_000,
    reportCompressedSize: false,
    rolldownOptions,
  },
});
