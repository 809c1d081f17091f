---
apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata:
  labels:
    team: a
  name: cron
  resourceVersion: "999"
spec:
  mode: ""
  pipeline:
  - functionRef:
      name: function-go-templating
    input:
      apiVersion: gotemplating.fn.crossplane.io/v1beta1
      inline:
        template: |
          ---
          apiVersion: v1
          kind: ConfigMap
          metadata:
            name: stamp
            namespace: cron
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: stamp
          data:
            swept: "yes"
      kind: GoTemplate
      source: Inline
    step: render
status:
  appliedResourceRefs:
  - apiVersion: v1
    kind: ConfigMap
    name: stamp
    namespace: cron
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
  swept: "yes"
kind: ConfigMap
metadata:
  annotations: {}
  name: stamp
  namespace: cron
