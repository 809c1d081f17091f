apiVersion: ops.crossplane.io/v1alpha1
kind: WatchOperation
metadata: {name: watch-changes}
spec:
  watch: {apiVersion: v1, kind: ConfigMap, namespace: watch-changes, matchLabels: {audit: "on"}}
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
                {{- $items := dig "requiredResources" "ops.crossplane.io/watched-resource" "items" list . }}
                ---
                apiVersion: v1
                kind: ConfigMap
                metadata:
                  name: audit
                  namespace: watch-changes
                  annotations:
                    gotemplating.fn.crossplane.io/composition-resource-name: audit
                data:
                  colour: {{ if $items }}{{ (first $items).resource.data.colour }}{{ else }}gone{{ end }}
