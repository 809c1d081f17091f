apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: cache
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Cache
  mode: Pipeline
  pipeline:
    - step: replicas
      functionRef:
        name: function-go-templating
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        # The folder's files are joined in order of name, so later ones see earlier ones' variables.
        source: FileSystem
        fileSystem:
          dirPath: /templates
    - step: ready
      functionRef:
        name: function-auto-ready
