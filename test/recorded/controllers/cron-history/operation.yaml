apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata: {name: cron-history}
spec:
  schedule: "@every 10s"
  successfulHistoryLimit: 2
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
                  namespace: cron-history
                  annotations:
                    gotemplating.fn.crossplane.io/composition-resource-name: stamp
                data:
                  swept: "yes"
