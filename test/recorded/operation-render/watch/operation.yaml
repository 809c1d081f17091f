apiVersion: ops.crossplane.io/v1alpha1
kind: WatchOperation
metadata: {name: watch}
spec:
  watch: {apiVersion: v1, kind: ConfigMap}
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
                  name: app
                  namespace: watch
                  annotations:
                    gotemplating.fn.crossplane.io/composition-resource-name: app
                status: {phase: Seen}
                data:
                  was: {{ (first $items).resource.data.colour }}
