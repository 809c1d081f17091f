apiVersion: v1
kind: ConfigMap
metadata:
  name: team-payments
  namespace: default
data:
  # Try "free".
  plan: gold
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: plan-gold
  namespace: default
data:
  pods: "100"
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: plan-free
  namespace: default
data:
  pods: "5"
