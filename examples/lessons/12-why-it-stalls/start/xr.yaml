apiVersion: demo.example.org/v1
kind: Site
metadata:
  name: shop
  namespace: default
spec:
  theme: ocean
