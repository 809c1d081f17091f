apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: gateway
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Gateway
  mode: Pipeline
  pipeline:
    - step: look-up
      functionRef:
        name: function-extra-resources
      input:
        apiVersion: extra-resources.fn.crossplane.io/v1beta1
        kind: Input
        spec:
          # Patches can read only the environment, so the objects go there. This replaces all of it.
          context:
            key: apiextensions.crossplane.io/environment
          extraResources:
            - into: backends
              apiVersion: v1
              kind: ConfigMap
              namespace: default
              type: Selector
              selector:
                matchLabels:
                  - key: pool
                    valueFromFieldPath: spec.pool
                sortByFieldPath: data.priority
                minMatch: 1
                maxMatch: 1
    - step: compose
      functionRef:
        name: function-patch-and-transform
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: route
            base:
              apiVersion: v1
              kind: ConfigMap
            patches:
              - type: FromEnvironmentFieldPath
                fromFieldPath: backends[0].data.address
                toFieldPath: data.upstream
            # A ConfigMap has no Ready condition.
            readinessChecks:
              - type: None
