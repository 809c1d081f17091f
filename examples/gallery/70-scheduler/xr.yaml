apiVersion: demo.example.org/v1
kind: Workload
metadata:
  name: cart
  namespace: default
spec:
  region: eu
---
apiVersion: demo.example.org/v1
kind: Workload
metadata:
  name: chat
  namespace: default
spec:
  region: eu
---
apiVersion: demo.example.org/v1
kind: Workload
metadata:
  name: search
  namespace: default
spec:
  region: us
