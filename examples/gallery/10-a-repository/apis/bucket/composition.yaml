apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: bucket
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1, kind: XBucket}
  resources:
    # The bucket itself.
    - name: bucket
      base:
        apiVersion: storage.example.org/v1
        kind: Bucket
        spec:
          forProvider: {region: eu-west-1}
      patches:
        - fromFieldPath: spec.purpose
          toFieldPath: spec.forProvider.tags.purpose
          transforms:
            - type: string
              string: {fmt: "for-%s"}
