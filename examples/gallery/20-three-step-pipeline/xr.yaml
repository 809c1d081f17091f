apiVersion: demo.example.org/v1
kind: Storage
metadata:
  name: photos
  namespace: default
spec:
  plan: standard
  region: eu-west-1
