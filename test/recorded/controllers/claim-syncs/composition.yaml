apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: {name: claim-syncs}
spec:
  compositeTypeRef: {apiVersion: claim-syncs.example.org/v1, kind: XCache}
  writeConnectionSecretsToNamespace: claim-syncs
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
            {{- $spec := .observed.composite.resource.spec }}
            ---
            apiVersion: claim-syncs.example.org/v1
            kind: Store
            metadata:
              name: store
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: store
                gotemplating.fn.crossplane.io/ready: "{{ if eq (getResourceCondition "Ready" (index (.observed.resources | default dict) "store" | default dict)).Status "True" }}True{{ else }}False{{ end }}"
            spec:
              size: {{ $spec.size }}
            ---
            apiVersion: claim-syncs.example.org/v1
            kind: XCache
            status:
              size: {{ $spec.size }}
            ---
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: ClaimConditions
            conditions:
              - {type: Sized, status: "True", reason: Chosen, target: CompositeAndClaim}
              - {type: Internal, status: "True", reason: Hidden, target: Composite}
            ---
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: CompositeConnectionDetails
            data:
              host: {{ "cache.internal" | b64enc }}
