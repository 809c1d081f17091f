apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: usage-replay}
spec:
  compositeTypeRef: {apiVersion: usage-replay.example.org/v1, kind: Stack}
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
            apiVersion: usage-replay.example.org/v1
            kind: Stack
