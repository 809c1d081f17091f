---
apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata:
  labels:
    team: a
  name: every-flag
  resourceVersion: "999"
spec:
  mode: Pipeline
  pipeline:
  - functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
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
      kind: GoTemplate
      source: Inline
    requirements:
      requiredResources:
      - apiVersion: v1
        kind: ConfigMap
        name: source
        namespace: every-flag
        requirementName: source
    step: render
  retryLimit: 2
status:
  appliedResourceRefs:
  - apiVersion: v1
    kind: ConfigMap
    name: copy
    namespace: every-flag
  conditions:
  - lastTransitionTime: "2026-12-29T12:29:34Z"
    reason: PipelineSuccess
    status: "True"
    type: Succeeded
  - lastTransitionTime: "2026-12-29T12:29:34Z"
    reason: ValidPipeline
    status: "True"
    type: ValidPipeline
  - lastTransitionTime: "2026-12-29T12:29:34Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: v1
data:
  colour: blue
kind: ConfigMap
metadata:
  annotations: {}
  name: copy
  namespace: every-flag
