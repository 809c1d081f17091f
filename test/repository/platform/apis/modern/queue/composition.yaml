apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: queue-modern
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1, kind: Queue}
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
            apiVersion: cloud.example.org/v1
            kind: ModernQueue
            metadata:
              annotations:
                {{ setResourceNameAnnotation "main" }}
            spec:
              forProvider: {}
    - step: ready
      functionRef: {name: crossplane-contrib-function-auto-ready}
