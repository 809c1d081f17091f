apiVersion: demo.example.org/v1
kind: Network
metadata:
  name: edge
  namespace: default
spec:
  cidr: 10.0.0.0/16
