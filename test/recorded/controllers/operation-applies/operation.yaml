apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata: {name: operation-applies}
spec:
  mode: Pipeline
  pipeline:
    - step: copy
      functionRef: {name: function-go-templating}
      requirements:
        requiredResources:
          - {requirementName: source, apiVersion: v1, kind: ConfigMap, namespace: operation-applies, name: source}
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
              namespace: operation-applies
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: copy
            data:
              colour: {{ (first $items).resource.data.colour }}
              observed: "{{ hasKey . "observed" }}"
    - step: patch
      functionRef: {name: function-go-templating}
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: ExtraResources
            requirements:
              extra: {apiVersion: v1, kind: ConfigMap, namespace: operation-applies, matchName: extra}
            {{- $items := dig "requiredResources" "extra" "items" list . }}
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: extra
              namespace: operation-applies
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: extra
            data:
              found: "{{ len $items }}"
