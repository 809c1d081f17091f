apiVersion: demo.example.org/v1
kind: Gateway
metadata:
  name: public
  namespace: default
spec:
  host: shop.example.org
  # Try "billing".
  team: retail
