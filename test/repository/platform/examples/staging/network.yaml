apiVersion: platform.example.org/v1
kind: Network
metadata:
  name: staging
  namespace: team-a
spec: {}
