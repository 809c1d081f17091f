apiVersion: fleet.example.org/v1
kind: Cluster
metadata:
  name: eu-1
spec:
  region: eu
  slots: 1
---
apiVersion: fleet.example.org/v1
kind: Cluster
metadata:
  name: eu-2
spec:
  region: eu
  slots: 1
