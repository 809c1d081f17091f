apiVersion: platform.example.org/v1
kind: Shop
metadata:
  name: store
  namespace: team-a
spec: {}
