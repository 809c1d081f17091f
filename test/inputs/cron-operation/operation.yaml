apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata: { name: stamp }
spec:
  schedule: "0 3 * * *"
  operationTemplate:
    spec:
      mode: Pipeline
      pipeline:
        - step: render
          functionRef: { name: function-go-templating }
          input:
            apiVersion: gotemplating.fn.crossplane.io/v1beta1
            kind: GoTemplate
            source: Inline
            inline:
              template: |
                apiVersion: v1
                kind: ConfigMap
                metadata:
                  name: sweep
                  namespace: team-a
                  annotations:
                    gotemplating.fn.crossplane.io/composition-resource-name: settings
                data: {swept: "yes"}
