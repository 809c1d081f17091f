apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: site
spec:
  compositeTypeRef: { apiVersion: shop.example.org/v1, kind: Site }
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: { name: function-kcl }
      input:
        apiVersion: krm.kcl.dev/v1alpha1
        kind: KCLInput
        spec:
          source: |
            items = [{apiVersion = "cloud.example.org/v1", kind = "Store", spec.size = 1}]
    - step: ready
      functionRef: { name: function-auto-ready }
