apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata: {name: cron}
spec:
  schedule: "0 3 * * *"
  operationTemplate:
    metadata: {labels: {team: a}}
    spec:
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
                  namespace: cron
                  annotations:
                    gotemplating.fn.crossplane.io/composition-resource-name: stamp
                data:
                  swept: "yes"
