apiVersion: v1
kind: ConfigMap
metadata:
  name: payments
  namespace: default
data:
  plan: gold
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: gold
  namespace: default
data:
  pods: "100"
