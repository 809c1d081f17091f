apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: claim-conflicts}
spec:
  compositeTypeRef: {apiVersion: claim-conflicts.example.org/v1, kind: XCache}
  writeConnectionSecretsToNamespace: claim-conflicts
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
            apiVersion: claim-conflicts.example.org/v1
            kind: Store
            metadata:
              name: store
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: store
                gotemplating.fn.crossplane.io/ready: "True"
            spec: {}
            ---
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: CompositeConnectionDetails
            data:
              host: {{ "cache.internal" | b64enc }}
