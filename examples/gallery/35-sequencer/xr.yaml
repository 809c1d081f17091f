apiVersion: demo.example.org/v1
kind: Platform
metadata:
  name: staging
  namespace: default
spec:
  zones: [a, b]
