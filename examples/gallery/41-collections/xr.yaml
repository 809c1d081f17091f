apiVersion: demo.example.org/v1
kind: Messaging
metadata:
  name: shop
  namespace: default
spec:
  region: eu-west-1
  queues: [orders, refunds]
