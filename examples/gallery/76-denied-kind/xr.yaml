apiVersion: demo.example.org/v1
kind: Project
metadata:
  name: atlas
  namespace: default
spec:
  team: platform
