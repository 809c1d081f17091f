apiVersion: shop.example.org/v1
kind: XSite
metadata: { name: demo }
spec: {}
