apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: site
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Site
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
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: ExtraResources
            requirements:
              settings:
                apiVersion: v1
                kind: ConfigMap
                namespace: {{ $xr.metadata.namespace }}
                matchName: {{ $xr.spec.settings }}
            {{- range getExtraResources . "settings" }}
            ---
            apiVersion: web.example.org/v1
            kind: Server
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: server
                gotemplating.fn.crossplane.io/ready: "True"
            spec:
              size: {{ .resource.data.size }}
            {{- end }}
