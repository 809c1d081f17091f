apiVersion: v1
kind: ConfigMap
metadata:
  name: ocean
  namespace: default
data:
  colour: teal
