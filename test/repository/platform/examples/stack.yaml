apiVersion: platform.example.org/v1
kind: Stack
metadata:
  name: shop
  namespace: team-a
spec: {}
