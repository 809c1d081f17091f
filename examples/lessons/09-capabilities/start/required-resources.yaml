apiVersion: v1
kind: ConfigMap
metadata:
  name: ocean
  namespace: default
  labels:
    theme: ocean
data:
  colour: teal
