apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: xsite
spec:
  compositeTypeRef: { apiVersion: shop.example.org/v1, kind: XSite }
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: { name: function-go-templating }
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: cfg
              namespace: team-a
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: settings
            data: {}
    - step: ready
      functionRef: { name: function-auto-ready }
