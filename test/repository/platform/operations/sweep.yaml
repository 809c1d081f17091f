apiVersion: ops.crossplane.io/v1alpha1
kind: Operation
metadata:
  name: sweep
spec:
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
            apiVersion: v1
            kind: ConfigMap
            metadata:
              name: swept
              namespace: team-a
              annotations:
                {{ setResourceNameAnnotation "swept" }}
