apiVersion: shop.example.org/v1
kind: Stack
metadata: { name: demo, namespace: team-a }
spec: {}
