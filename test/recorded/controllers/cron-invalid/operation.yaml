apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata: {name: cron-invalid}
spec:
  schedule: "0 3 * * 7"
  operationTemplate:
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
                ---
                apiVersion: v1
                kind: ConfigMap
                metadata:
                  name: stamp
                  namespace: cron-invalid
                  annotations:
                    gotemplating.fn.crossplane.io/composition-resource-name: stamp
                data:
                  a: b
