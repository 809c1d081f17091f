apiVersion: platform.example.org/v1
kind: Gateway
metadata:
  name: edge
  namespace: team-a
spec: {}
