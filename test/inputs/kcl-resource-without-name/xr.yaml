apiVersion: shop.example.org/v1
kind: Site
metadata: { name: demo, namespace: team-a }
spec: {}
