apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: app
spec:
  compositeTypeRef:
    apiVersion: example.org/v1
    kind: App
  mode: Pipeline
  pipeline:
    - step: get
      functionRef:
        name: function-environment-configs
      input:
        apiVersion: environmentconfigs.fn.crossplane.io/v1beta1
        kind: Input
        spec:
          environmentConfigs:
            - type: Selector
              selector:
                mode: Multiple
                minMatch: 0
                matchLabels:
                  - { key: a, type: Value, value: b }
    - step: p
      functionRef:
        name: function-patch-and-transform
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: b
            base: { apiVersion: s3.example.org/v1, kind: Bucket }
            patches:
              - { type: FromCompositeFieldPath, fromFieldPath: spec.v, toFieldPath: spec.v }
              - { type: FromEnvironmentFieldPath, fromFieldPath: tier, toFieldPath: spec.tier }
