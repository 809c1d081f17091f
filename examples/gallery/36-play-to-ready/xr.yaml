apiVersion: demo.example.org/v1
kind: Environment
metadata:
  name: staging
  namespace: default
spec:
  region: eu-west-1
  zones: [a, b, c]
