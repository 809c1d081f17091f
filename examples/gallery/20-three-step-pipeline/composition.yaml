apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: storage
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Storage
  mode: Pipeline
  pipeline:
    # Pass 1 asks for the plan. Pass 2 has it, and puts it in the context.
    - step: look-up-plan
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
              plan:
                apiVersion: v1
                kind: ConfigMap
                namespace: {{ $xr.metadata.namespace }}
                matchName: plan-{{ $xr.spec.plan }}
            {{- range getExtraResources . "plan" }}
            ---
            apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
            kind: Context
            data:
              plan: {{ toJson .resource.data }}
            {{- end }}

    # This step asks for nothing, so one pass is enough.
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
            apiVersion: storage.example.org/v1
            kind: Bucket
            metadata:
              annotations:
                {{ setResourceNameAnnotation "bucket" }}
            spec:
              forProvider:
                region: {{ $xr.spec.region }}
                storageClass: {{ .context.plan.storageClass | default "COLD" }}
                retentionDays: {{ .context.plan.retentionDays | default 7 }}
            ---
            # A document of the XR's own kind writes its status.
            apiVersion: {{ $xr.apiVersion }}
            kind: {{ $xr.kind }}
            status:
              url: {{ (getComposedResource . "bucket").status.atProvider.url | default "pending" }}

    # Without this step nothing marks the bucket ready, so the XR never would be.
    - step: ready
      functionRef:
        name: function-auto-ready
