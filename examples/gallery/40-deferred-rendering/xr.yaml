apiVersion: demo.example.org/v1
kind: Site
metadata:
  name: shop
  namespace: default
spec:
  cidr: 10.20.0.0/16
