apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: network
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1, kind: Network}
  mode: Pipeline
  pipeline:
    - step: environment
      functionRef: {name: crossplane-contrib-function-environment-configs}
      input:
        apiVersion: environmentconfigs.fn.crossplane.io/v1beta1
        kind: Input
        spec:
          environmentConfigs:
            - type: Reference
              ref: {name: defaults}
    - step: render
      functionRef: {name: crossplane-contrib-function-go-templating}
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- $spec := .observed.composite.resource.spec }}
            {{- $region := (index .context "apiextensions.crossplane.io/environment").region }}
            ---
            apiVersion: cloud.example.org/v1
            kind: VPC
            metadata:
              annotations:
                {{ setResourceNameAnnotation "vpc" }}
            spec:
              forProvider:
                region: {{ $region }}
                cidrBlock: 10.0.0.0/16
            {{- range $index, $zone := $spec.zones }}
            ---
            apiVersion: cloud.example.org/v1
            kind: Subnet
            metadata:
              annotations:
                {{ setResourceNameAnnotation (print "subnet-" $zone) }}
            spec:
              forProvider:
                zone: {{ $region }}{{ $zone }}
                cidrBlock: 10.0.{{ $index }}.0/24
                vpcIdSelector: {matchControllerRef: true}
            {{- end }}
    - step: ready
      functionRef: {name: crossplane-contrib-function-auto-ready}
