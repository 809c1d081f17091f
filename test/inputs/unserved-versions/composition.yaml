apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: { name: app }
spec:
  compositeTypeRef: { apiVersion: example.org/v1, kind: App }
  mode: Pipeline
  pipeline:
    - step: a
      functionRef: { name: function-go-templating }
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            ---
            apiVersion: apps/v2
            kind: Deployment
            metadata:
              annotations: {gotemplating.fn.crossplane.io/composition-resource-name: d, gotemplating.fn.crossplane.io/ready: "True"}
            ---
            apiVersion: batch/v1beta1
            kind: CronJob
            metadata:
              annotations: {gotemplating.fn.crossplane.io/composition-resource-name: c, gotemplating.fn.crossplane.io/ready: "True"}
            ---
            apiVersion: policy/v1beta1
            kind: PodDisruptionBudget
            metadata:
              annotations: {gotemplating.fn.crossplane.io/composition-resource-name: p, gotemplating.fn.crossplane.io/ready: "True"}
            ---
            apiVersion: autoscaling/v2beta2
            kind: HorizontalPodAutoscaler
            metadata:
              annotations: {gotemplating.fn.crossplane.io/composition-resource-name: h, gotemplating.fn.crossplane.io/ready: "True"}
