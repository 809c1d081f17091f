apiVersion: demo.example.org/v1
kind: Site
metadata:
  name: shop
spec:
  theme: ocean
