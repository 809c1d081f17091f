apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata: { name: app }
spec:
  compositeTypeRef: { apiVersion: example.org/v1, kind: App }
  mode: Pipeline
  pipeline:
    - step: a
      functionRef: { name: function-go-templating }
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            {{ range $i := until 10 }}
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata:
              annotations: {gotemplating.fn.crossplane.io/composition-resource-name: cm{{$i}}, gotemplating.fn.crossplane.io/ready: "True"}
            data: {a: {{ repeat 500000 "x" }} }
            {{ end }}
