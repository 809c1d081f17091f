apiVersion: ops.crossplane.io/v1alpha1
kind: WatchOperation
metadata:
  name: mirror
spec:
  watch:
    apiVersion: v1
    kind: ConfigMap
    matchLabels: {mirror: team-b}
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
                {{- range dig "requiredResources" "ops.crossplane.io/watched-resource" "items" list . }}
                ---
                # The copy has no label, or it would start another Operation.
                apiVersion: v1
                kind: ConfigMap
                metadata:
                  name: {{ .resource.metadata.name }}
                  namespace: {{ .resource.metadata.labels.mirror }}
                  annotations:
                    gotemplating.fn.crossplane.io/composition-resource-name: copy
                data: {{ toJson .resource.data }}
                {{- end }}
