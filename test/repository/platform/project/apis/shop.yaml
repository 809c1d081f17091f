apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: shop
spec:
  compositeTypeRef: {apiVersion: platform.example.org/v1, kind: Shop}
  mode: Pipeline
  pipeline:
    - step: render
      functionRef: {name: acme-sitescompiled}
