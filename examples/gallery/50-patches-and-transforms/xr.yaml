apiVersion: demo.example.org/v1
kind: Database
metadata:
  name: orders
  namespace: default
spec:
  # Try "huge", which the map transform does not know.
  size: medium
  storageGB: 8
  region: eu-west-1
  team: Payments
