apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata: {name: unknown-function}
spec:
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: {name: function-other}
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: a
              namespace: unknown-function
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: a
            data:
              a: b
