apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: site
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Site
  mode: Pipeline
  pipeline:
    - step: environment
      functionRef:
        name: function-environment-configs
      input:
        apiVersion: environmentconfigs.fn.crossplane.io/v1beta1
        kind: Input
        spec:
          # Defaults are weakest. Among the configs, later ones win.
          defaultData:
            logLevel: info
          environmentConfigs:
            - type: Reference
              ref:
                name: company
            - type: Selector
              selector:
                matchLabels:
                  - key: stage
                    valueFromFieldPath: spec.stage
    - step: compose
      functionRef:
        name: function-patch-and-transform
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: settings
            base:
              apiVersion: v1
              kind: ConfigMap
            patches:
              - type: FromEnvironmentFieldPath
                fromFieldPath: logLevel
                toFieldPath: data.logLevel
              - type: CombineFromEnvironment
                combine:
                  strategy: string
                  variables:
                    - fromFieldPath: dns.prefix
                    - fromFieldPath: dns.zone
                  string: {fmt: "https://%s.%s"}
                toFieldPath: data.url
            # A ConfigMap has no Ready condition.
            readinessChecks:
              - type: None
