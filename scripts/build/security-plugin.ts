import type { Plugin } from "vite";
import { CONTENT_SECURITY_POLICY } from "../../src/cli/serve/policy.ts";

/** Puts the policy in the page itself, since a static host sends no headers. The dev server needs inline scripts. */
export function securityPlugin(): Plugin {
  return {
    name: "fixpoint-security",
    apply: "build",
    transformIndexHtml: () => [
      {
        tag: "meta",
        attrs: { "http-equiv": "Content-Security-Policy", content: CONTENT_SECURITY_POLICY },
        injectTo: "head-prepend",
      },
    ],
  };
}
