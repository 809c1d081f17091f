apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata: {name: operation-too-large}
spec:
  retryLimit: 1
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
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: copy
              namespace: operation-too-large
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: copy
            data:
              a: {{ repeat 5000000 "x" }}
