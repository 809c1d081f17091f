apiVersion: ops.crossplane.io/v1alpha1
kind: CronOperation
metadata:
  name: backup
spec:
  schedule: "0 3 * * *"
  operationTemplate:
    spec:
      mode: Pipeline
      pipeline:
        - step: copy
          functionRef:
            name: function-go-templating
          input:
            apiVersion: gotemplating.fn.crossplane.io/v1beta1
            kind: GoTemplate
            source: Inline
            inline:
              template: |
                apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
                kind: ExtraResources
                requirements:
                  originals:
                    apiVersion: v1
                    kind: ConfigMap
                    matchLabels: {backup: nightly}
                {{- range dig "requiredResources" "originals" "items" list . }}
                ---
                # An Operation fills in no name and no namespace.
                apiVersion: v1
                kind: ConfigMap
                metadata:
                  name: {{ .resource.metadata.name }}-backup
                  namespace: {{ .resource.metadata.namespace }}
                  annotations:
                    gotemplating.fn.crossplane.io/composition-resource-name: {{ .resource.metadata.name }}
                data: {{ toJson .resource.data }}
                {{- end }}
