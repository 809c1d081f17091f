apiVersion: v1
kind: ConfigMap
metadata:
  name: plan-standard
  namespace: default
data:
  storageClass: STANDARD
  retentionDays: "30"
