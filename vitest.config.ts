import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: { name: "unit", include: ["{src,test,scripts}/**/*.test.{ts,tsx}"], exclude: ["test/cluster"] },
      },
      // These need a real kube-apiserver, etcd and kubectl.
      { extends: true, test: { name: "cluster", include: ["test/cluster/*.test.ts"] } },
    ],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Test files share a process, and with it the compiled WebAssembly.
    isolate: false,
  },
});
