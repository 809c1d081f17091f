apiVersion: demo.example.org/v1
kind: Platform
metadata:
  name: shop
  namespace: default
spec: {}
