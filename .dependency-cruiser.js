/** What each folder of src/ may import, beside itself. docs/architecture.md gives the reasons. */
const MAY_IMPORT = {
  kube: [],
  languages: [],
  protocol: ["kube"],
  trace: ["kube", "protocol"],
  scenario: ["kube", "protocol", "trace"],
  functions: ["kube", "protocol", "trace", "scenario", "languages"],
  crossplane: ["kube", "protocol", "trace"],
  worlds: ["kube", "protocol", "trace", "scenario", "crossplane"],
  explain: ["kube", "protocol", "trace", "scenario"],
  review: ["kube", "protocol", "trace", "scenario", "crossplane", "explain"],
  assist: ["kube", "protocol", "trace", "scenario", "languages", "functions"],
  run: ["kube", "protocol", "trace", "scenario", "languages", "functions", "crossplane", "worlds", "explain", "review"],
  worker: ["kube", "protocol", "trace", "scenario", "languages", "functions", "run", "assist"],
  cli: ["kube", "protocol", "trace", "scenario", "functions", "run", "worker", "review", "crossplane"],
  ui: ["kube", "protocol", "trace", "scenario", "review", "worker/((assist-)?client|browser-worker|wire)"],
};

/** Descriptors load no function's code, so every layer above the plain data may import them. */
const DESCRIPTORS =
  "functions/(registry|descriptor|highlighting|completion|[^/]+/completion|[^/]+/descriptor|[^/]+/highlighting)";

const layers = Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
  name: `${folder}-imports`,
  severity: "error",
  from: { path: `^src/${folder}[/.]` },
  to: {
    path: "^src/",
    pathNot: `^src/(${[folder, DESCRIPTORS, ...allowed].join("|")})[/.]`,
    dependencyTypesNot: ["type-only"],
  },
}));

export default {
  forbidden: [
    ...layers,
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    {
      name: "descriptors-load-no-code",
      severity: "error",
      from: { path: `^src/${DESCRIPTORS}\\.ts` },
      to: { pathNot: `^src/(kube/|${DESCRIPTORS}\\.ts)`, dependencyTypesNot: ["type-only"] },
    },
    {
      name: "node-only-in-shells",
      severity: "error",
      from: { path: "^src/", pathNot: "^src/(cli/|worker/node-)" },
      to: { dependencyTypes: ["core"] },
    },
  ],
  options: {
    tsPreCompilationDeps: true,
    exclude: { path: "\\.test\\.tsx?$" },
    doNotFollow: { path: "node_modules|\\.build" },
  },
};
