apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: company
data:
  dns: {zone: example.org, prefix: preview}
---
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: production
  labels: {stage: production}
data:
  dns: {prefix: www}
---
apiVersion: apiextensions.crossplane.io/v1beta1
kind: EnvironmentConfig
metadata:
  name: staging
  labels: {stage: staging}
data:
  logLevel: debug
