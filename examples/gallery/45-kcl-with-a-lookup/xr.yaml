apiVersion: demo.example.org/v1
kind: Store
metadata:
  name: orders
  namespace: default
spec:
  tier: gold
