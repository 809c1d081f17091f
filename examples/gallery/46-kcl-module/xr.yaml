apiVersion: demo.example.org/v1
kind: Site
metadata:
  name: shop
  namespace: default
spec:
  region: eu-west-1
  zones:
    - {name: a, cidr: 10.0.1.0/24}
    - {name: b, cidr: 10.0.2.0/24}
