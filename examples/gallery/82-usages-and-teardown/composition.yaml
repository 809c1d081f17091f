apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: platform
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Platform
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
            {{- $name := (getCompositeResource .).metadata.name }}
            {{- range $kind := list "Network" "Cluster" "Release" }}
            ---
            apiVersion: cloud.example.org/v1
            kind: {{ $kind }}
            metadata:
              name: {{ $name }}
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: {{ lower $kind }}
            spec:
              forProvider: {}
            {{- end }}
            ---
            apiVersion: protection.crossplane.io/v1beta1
            kind: Usage
            metadata:
              name: cluster-uses-network
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: cluster-uses-network
            spec:
              of: {apiVersion: cloud.example.org/v1, kind: Network, resourceRef: {name: {{ $name }} }}
              by: {apiVersion: cloud.example.org/v1, kind: Cluster, resourceRef: {name: {{ $name }} }}
              # Without this, a refused deletion waits for the garbage collector's next try.
              replayDeletion: true
            ---
            apiVersion: protection.crossplane.io/v1beta1
            kind: Usage
            metadata:
              name: release-uses-cluster
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: release-uses-cluster
            spec:
              of: {apiVersion: cloud.example.org/v1, kind: Cluster, resourceRef: {name: {{ $name }} }}
              by: {apiVersion: cloud.example.org/v1, kind: Release, resourceRef: {name: {{ $name }} }}
              replayDeletion: true
    - step: ready
      functionRef:
        name: function-auto-ready
