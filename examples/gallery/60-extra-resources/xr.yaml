apiVersion: demo.example.org/v1
kind: Gateway
metadata:
  name: public
  namespace: default
spec:
  pool: web
