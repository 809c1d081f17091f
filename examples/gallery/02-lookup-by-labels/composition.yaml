apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: gateway
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Gateway
  mode: Pipeline
  pipeline:
    - step: render
      functionRef:
        name: function-cuefn
      input:
        apiVersion: cuefn.meigma.io/v1beta1
        kind: Input
        module: example.org/gateway@v0.1.0
