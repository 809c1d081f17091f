apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: report
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1, kind: Report}
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: {name: acme-function-report}
