apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: usage-misses}
spec:
  compositeTypeRef: {apiVersion: usage-misses.example.org/v1, kind: Stack}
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
            apiVersion: usage-misses.example.org/v1
            kind: Stack
