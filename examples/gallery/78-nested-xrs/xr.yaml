apiVersion: demo.example.org/v1
kind: Shop
metadata:
  name: books
  namespace: default
spec:
  sizeGB: 10
