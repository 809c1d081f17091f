apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: app
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: App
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
            apiVersion: v1
            kind: ConfigMap
            metadata:
              annotations:
                {{ setResourceNameAnnotation "settings" }}
            data:
              title: {{ title $xr.metadata.name }}
            ---
            apiVersion: sql.example.org/v1
            kind: Database
            metadata:
              annotations:
                {{ setResourceNameAnnotation "database" }}
            spec:
              forProvider: {engine: postgres}
            ---
            apiVersion: apps/v1
            kind: Deployment
            metadata:
              annotations:
                {{ setResourceNameAnnotation "deployment" }}
            spec:
              replicas: {{ $xr.spec.replicas }}
              selector:
                matchLabels: {app: {{ $xr.metadata.name }}}
              template:
                metadata:
                  labels: {app: {{ $xr.metadata.name }}}
                spec:
                  containers:
                    - {name: app, image: "example.org/wiki:1.4"}

    # Crossplane takes readiness from the pipeline alone. This step reads it from the observed objects.
    - step: ready
      functionRef:
        name: function-auto-ready
