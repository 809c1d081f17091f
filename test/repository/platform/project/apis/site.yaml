apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: site
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1, kind: Site}
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: {name: acme-sitesrender}
    - step: ready
      functionRef: {name: crossplane-contrib-function-auto-ready}
