import type { Files } from "../../kube/source.ts";

const XR = `# The composite resource (XR). Replace it with your own.
apiVersion: example.org/v1
kind: App
metadata:
  name: demo
  namespace: default
spec: {}
`;

const COMPOSITION = `# Paste your Composition over this one. If you have only a CUE module or
# HCL files, add them and delete this file: they run as a one-step pipeline.
apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: app
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: App
  mode: Pipeline
  pipeline:
    - step: ready
      functionRef:
        name: function-auto-ready
`;

export const BLANK: Files = new Map([
  ["composition.yaml", COMPOSITION],
  ["xr.yaml", XR],
  ["required-resources.yaml", "# Other objects in the cluster, which requirements may find.\n"],
]);
