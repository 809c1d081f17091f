apiVersion: platform.example.org/v1
kind: Database
metadata:
  name: orders
  namespace: team-a
spec: {}
