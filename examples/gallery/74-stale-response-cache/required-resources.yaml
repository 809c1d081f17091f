apiVersion: v1
kind: ConfigMap
metadata:
  name: site-settings
  namespace: default
data:
  size: small
