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
    - step: render
      functionRef:
        name: function-cuefn
      input:
        apiVersion: cuefn.meigma.io/v1beta1
        kind: Input
        module: example.org/site@v0.1.0
