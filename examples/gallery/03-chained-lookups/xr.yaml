apiVersion: demo.example.org/v1
kind: Workspace
metadata:
  name: checkout
  namespace: default
spec:
  team: payments
