apiVersion: v1
kind: ConfigMap
metadata:
  name: ocean
  namespace: default
data:
  colour: teal
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: support
  namespace: default
data:
  email: help@example.org
