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
    - step: render
      functionRef:
        name: function-cuefn
      input:
        apiVersion: cuefn.meigma.io/v1beta1
        kind: Input
        module: example.org/cache@v0.1.0
