const COMPOSITION = `apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: network
spec:
  compositeTypeRef: {apiVersion: example.org/v1, kind: Network}
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: {name: function-go-templating}
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: ExtraResources
            requirements:
              site:
                apiVersion: v1
                kind: ConfigMap
                matchName: site
            {{- range dig "requiredResources" "site" "items" list . }}
            ---
            apiVersion: cloud.example.org/v1
            kind: VPC
            metadata:
              annotations: {gotemplating.fn.crossplane.io/composition-resource-name: vpc}
            spec:
              forProvider:
                region: {{ .resource.data.region }}
            {{- end }}
            {{- with dig "resources" "vpc" "resource" "status" "atProvider" "id" "" .observed }}
            ---
            apiVersion: cloud.example.org/v1
            kind: Subnet
            metadata:
              annotations: {gotemplating.fn.crossplane.io/composition-resource-name: subnet}
            spec:
              forProvider:
                vpcId: {{ . }}
                cidrBlock: {{ $.observed.composite.resource.spec.cidr }}
            {{- end }}
    - step: ready
      functionRef: {name: function-auto-ready}
`;

const network = (name) =>
  `apiVersion: example.org/v1\nkind: Network\nmetadata: {name: ${name}, namespace: shop}\nspec:\n  cidr: 10.0.1.0/24\n`;

/** Its lookup lacks a namespace, and its subnet waits for the VPC. */
export const REPOSITORY = {
  "README.md": "# Networks\n",
  "apis/network/composition.yaml": COMPOSITION,
  "config/site.yaml":
    "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: site, namespace: shop}\ndata: {region: eu-west-1}\n",
  "examples/production.yaml": network("production"),
  "examples/staging.yaml": network("staging"),
};
