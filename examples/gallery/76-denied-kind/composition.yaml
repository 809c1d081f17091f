apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: project
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Project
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
              team:
                apiVersion: people.example.org/v1
                kind: Team
                matchName: {{ $xr.spec.team }}
            {{- range getExtraResources . "team" }}
            ---
            apiVersion: v1
            kind: ConfigMap
            metadata:
              annotations:
                gotemplating.fn.crossplane.io/composition-resource-name: contacts
                gotemplating.fn.crossplane.io/ready: "True"
            data:
              lead: {{ .resource.spec.lead }}
            {{- end }}
