apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: gateway
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1, kind: Gateway}
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: {name: crossplane-contrib-function-go-templating}
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            ---
            apiVersion: cloud.example.org/v2
            kind: VPC
            metadata:
              annotations:
                {{ setResourceNameAnnotation "vpc" }}
            spec:
              forProvider: {}
    - step: ready
      functionRef: {name: crossplane-contrib-function-auto-ready}
