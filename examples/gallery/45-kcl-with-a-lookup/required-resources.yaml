apiVersion: v1
kind: ConfigMap
metadata:
  name: tier-gold
  namespace: default
data:
  storageGiB: "200"
  backups: hourly
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: tier-bronze
  namespace: default
data:
  storageGiB: "20"
  backups: weekly
