apiVersion: demo.example.org/v1
kind: App
metadata:
  name: shop
  namespace: default
spec:
  image: nginx:1.29
  # Try "large", for which there is no ConfigMap.
  size: small
