apiVersion: v1
kind: ConfigMap
metadata:
  name: ocean
  namespace: default
  labels:
    theme: ocean
data:
  colour: teal
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: forest
  namespace: default
  labels:
    theme: forest
data:
  colour: green
