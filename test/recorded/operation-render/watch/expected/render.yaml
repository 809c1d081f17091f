---
apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata:
  name: watch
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
      kind: GoTemplate
      source: Inline
    requirements:
      requiredResources:
      - apiVersion: v1
        kind: ConfigMap
        name: app
        namespace: watch
        requirementName: ops.crossplane.io/watched-resource
    step: render
status:
  appliedResourceRefs:
  - apiVersion: v1
    kind: ConfigMap
    name: app
    namespace: watch
  conditions:
  - lastTransitionTime: "2026-12-29T12:29:37Z"
    reason: PipelineSuccess
    status: "True"
    type: Succeeded
  - lastTransitionTime: "2026-12-29T12:29:37Z"
    reason: ValidPipeline
    status: "True"
    type: ValidPipeline
  - lastTransitionTime: "2026-12-29T12:29:37Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
---
apiVersion: v1
data:
  was: red
kind: ConfigMap
metadata:
  annotations: {}
  name: app
  namespace: watch
status:
  conditions: null
  phase: Seen
