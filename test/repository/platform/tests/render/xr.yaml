apiVersion: platform.example.org/v1
kind: Database
metadata:
  generateName: existing-
  namespace: team-a
spec: {}
