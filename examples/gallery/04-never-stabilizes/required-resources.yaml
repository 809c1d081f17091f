apiVersion: v1
kind: ConfigMap
metadata:
  name: small
  namespace: default
data:
  maxmemory: 64mb
