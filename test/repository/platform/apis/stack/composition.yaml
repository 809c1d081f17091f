apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: stack
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1, kind: Stack}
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
            apiVersion: platform.example.org/v1
            kind: Network
            metadata:
              annotations:
                {{ setResourceNameAnnotation "network" }}
            spec:
              zones: [a, b]
            ---
            apiVersion: platform.example.org/v1
            kind: Database
            metadata:
              annotations:
                {{ setResourceNameAnnotation "database" }}
            spec:
              storageGB: 50
    - step: ready
      functionRef: {name: crossplane-contrib-function-auto-ready}
