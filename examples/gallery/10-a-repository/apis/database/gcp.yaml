apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: database-gcp
  labels: {cloud: gcp}
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1, kind: Database}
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
            {{- $spec := .observed.composite.resource.spec }}
            ---
            apiVersion: cloud.example.org/v1
            kind: SQLInstance
            metadata:
              annotations:
                {{ setResourceNameAnnotation "instance" }}
            spec:
              forProvider:
                storageGB: {{ $spec.storageGB }}
    - step: ready
      functionRef: {name: crossplane-contrib-function-auto-ready}
