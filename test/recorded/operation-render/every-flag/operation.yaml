apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata: {name: every-flag, labels: {team: a}}
spec:
  retryLimit: 2
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: {name: function-go-templating}
      requirements:
        requiredResources:
          - {requirementName: source, apiVersion: v1, kind: ConfigMap, namespace: every-flag, name: source}
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- $items := dig "requiredResources" "source" "items" list . }}
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: copy
              namespace: every-flag
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: copy
            data:
              colour: {{ (first $items).resource.data.colour }}
            ---
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: Context
            data: {seen: {{ dig "context" "given" "nothing" . }}}
