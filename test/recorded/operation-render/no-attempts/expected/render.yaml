---
apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata:
  name: no-attempts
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
          ---
          apiVersion: v1
          kind: ConfigMap
          metadata:
            name: a
            namespace: no-attempts
            annotations:
              gotemplating.fn.crossplane.io/composition-resource-name: a
          data:
            a: b
      kind: GoTemplate
      source: Inline
    step: render
  retryLimit: 0
status:
  conditions:
  - lastTransitionTime: "2026-12-29T12:29:35Z"
    reason: ReconcileSuccess
    status: "True"
    type: Synced
  - lastTransitionTime: "2026-12-29T12:29:35Z"
    message: failure limit of 0 reached
    reason: PipelineError
    status: "False"
    type: Succeeded
