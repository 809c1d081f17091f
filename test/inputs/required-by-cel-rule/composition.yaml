apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: feed
spec:
  compositeTypeRef: { apiVersion: shop.example.org/v1, kind: Feed }
  mode: Pipeline
  pipeline:
    - step: patch
      functionRef: { name: function-patch-and-transform }
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: stream
            base: { apiVersion: cloud.example.org/v1, kind: Stream }
            patches:
              - { type: FromCompositeFieldPath, fromFieldPath: spec.zone, toFieldPath: spec.forProvider.zone }
              - { type: FromCompositeFieldPath, fromFieldPath: spec.shards, toFieldPath: spec.forProvider.shards }
