apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata: {name: cron-replace}
spec:
  schedule: "@every 12s"
  concurrencyPolicy: Replace
  operationTemplate:
    spec:
      mode: Pipeline
      pipeline:
        - step: render
          functionRef: {name: function-go-templating}
          requirements:
            requiredResources:
              - {requirementName: source, apiVersion: v1, kind: ConfigMap, namespace: cron-replace, name: source}
          input:
            apiVersion: gotemplating.fn.crossplane.io/v1beta1
            kind: GoTemplate
            source: Inline
            inline:
              template: |
                {{- $items := dig "requiredResources" "source" "items" list . }}
                {{- if not $items }}{{ fail "no source" }}{{ end }}
                ---
                apiVersion: v1
                kind: ConfigMap
                metadata:
                  name: copy
                  namespace: cron-replace
                  annotations:
                    gotemplating.fn.crossplane.io/composition-resource-name: copy
                data:
                  done: "true"
