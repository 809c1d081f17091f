apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata: {name: fatal}
spec:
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
            {{ fail "no source" }}
