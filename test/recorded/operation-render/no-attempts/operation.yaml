apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata: {name: no-attempts}
spec:
  retryLimit: 0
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
              name: a
              namespace: no-attempts
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: a
            data:
              a: b
