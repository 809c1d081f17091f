apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: claim-remakes-xr}
spec:
  compositeTypeRef: {apiVersion: claim-remakes-xr.example.org/v1, kind: XCache}
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: {name: function-go-templating}
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            ---
            apiVersion: claim-remakes-xr.example.org/v1
            kind: Store
            metadata:
              name: store
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: store
                gotemplating.fn.crossplane.io/ready: "True"
            spec: {}
