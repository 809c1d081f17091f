apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: database
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Database
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: function-patch-and-transform
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        patchSets:
          - name: common
            patches:
              - fromFieldPath: spec.region
                toFieldPath: spec.forProvider.region
              - fromFieldPath: spec.team
                toFieldPath: metadata.labels[demo.example.org/team]
                transforms:
                  - type: string
                    string: {type: Convert, convert: ToLower}
        resources:
          - name: instance
            base:
              apiVersion: sql.example.org/v1
              kind: Instance
              spec:
                forProvider:
                  engine: postgres
            patches:
              - type: PatchSet
                patchSetName: common
              - fromFieldPath: spec.size
                toFieldPath: spec.forProvider.class
                transforms:
                  - type: map
                    map: {small: 2cpu-4gb, medium: 4cpu-16gb, large: 16cpu-64gb}
              - fromFieldPath: spec.storageGB
                toFieldPath: spec.forProvider.storage
                transforms:
                  - type: math
                    math: {type: ClampMin, clampMin: 5}
                  # Numbers arrive as float64. Without this conversion, %d prints %!d(float64=8).
                  - type: convert
                    convert: {toType: int64}
                  - type: string
                    string: {type: Format, fmt: "%dGi"}
              # Reads the observed Instance, so it is skipped until that exists and has a host.
              - type: ToCompositeFieldPath
                fromFieldPath: status.atProvider.host
                toFieldPath: status.host
          - name: backups
            base:
              apiVersion: storage.example.org/v1
              kind: Bucket
            patches:
              - type: PatchSet
                patchSetName: common
              - type: CombineFromComposite
                combine:
                  strategy: string
                  variables:
                    - fromFieldPath: metadata.name
                    - fromFieldPath: spec.region
                  string: {fmt: "%s-backups-%s"}
                toFieldPath: spec.forProvider.bucketName
