apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: xcache
  labels: { plan: premium }
spec:
  compositeTypeRef: { apiVersion: shop.example.org/v1, kind: XCache }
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
            apiVersion: cloud.example.org/v1
            kind: Store
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: store
            spec: {}
    - step: ready
      functionRef: { name: function-auto-ready }
