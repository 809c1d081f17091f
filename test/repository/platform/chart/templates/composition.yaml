apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: {{ .Chart.Name }}
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1, kind: Topic}
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: {name: crossplane-contrib-function-go-templating}
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            ---
            apiVersion: cloud.example.org/v1
            kind: Stream
            metadata:
              annotations:
                {{ `{{ setResourceNameAnnotation "stream" }}` }}
            spec:
              forProvider:
                partitions: {{ .Values.partitions }}
    - step: ready
      functionRef: {name: crossplane-contrib-function-auto-ready}
