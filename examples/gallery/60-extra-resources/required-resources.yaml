apiVersion: v1
kind: ConfigMap
metadata:
  name: blue
  namespace: default
  labels: {pool: web}
data: {priority: "2", address: blue.internal}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: green
  namespace: default
  labels: {pool: web}
data: {priority: "1", address: green.internal}
