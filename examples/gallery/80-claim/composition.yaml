apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: cache
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: XCache
  # Without this the XR writes no Secret, and the claim has none to copy.
  writeConnectionSecretsToNamespace: crossplane-system
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: function-go-templating
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- $xr := getCompositeResource . }}
            apiVersion: cache.example.org/v1
            kind: Cluster
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: cluster
            spec:
              forProvider:
                nodes: {{ if eq $xr.spec.size "large" }}3{{ else }}1{{ end }}
            {{- with dig "resources" "cluster" "resource" "status" "atProvider" "host" "" .observed }}
            ---
            apiVersion: demo.example.org/v1
            kind: XCache
            status:
              host: {{ . }}
            ---
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: CompositeConnectionDetails
            data:
              host: {{ b64enc . }}
            ---
            # The claim gets only the conditions that are meant for it.
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: ClaimConditions
            conditions:
              - {type: Reachable, status: "True", reason: HasHost, target: CompositeAndClaim}
            {{- end }}
    - step: ready
      functionRef:
        name: function-auto-ready
