apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: webservice
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: WebService
  mode: Pipeline
  pipeline:
    - step: render
      functionRef:
        name: function-cuefn
      input:
        apiVersion: cuefn.meigma.io/v1beta1
        kind: Input
        module: example.org/webservice@v0.1.0
