apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: shop
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Shop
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
            apiVersion: demo.example.org/v1
            kind: Database
            metadata:
              name: {{ $xr.metadata.name }}-db
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: database
            spec:
              sizeGB: {{ $xr.spec.sizeGB }}
            ---
            apiVersion: demo.example.org/v1
            kind: Shop
            status:
              databaseHost: {{ dig "resources" "database" "resource" "status" "host" "pending" .observed }}
    - step: ready
      functionRef:
        name: function-auto-ready
---
# Database has a Composition here, so the one that Shop composes is reconciled in its turn.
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
        name: function-go-templating
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{- $xr := getCompositeResource . }}
            apiVersion: sql.example.org/v1
            kind: Instance
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: instance
            spec:
              forProvider:
                sizeGB: {{ $xr.spec.sizeGB }}
            ---
            apiVersion: demo.example.org/v1
            kind: Database
            status:
              host: {{ dig "resources" "instance" "resource" "status" "atProvider" "host" "pending" .observed }}
    - step: ready
      functionRef:
        name: function-auto-ready
