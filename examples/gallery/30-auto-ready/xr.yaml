apiVersion: demo.example.org/v1
kind: App
metadata:
  name: wiki
  namespace: default
spec:
  replicas: 2
