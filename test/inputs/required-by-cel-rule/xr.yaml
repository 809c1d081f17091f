apiVersion: shop.example.org/v1
kind: Feed
metadata: { name: demo, namespace: team-a }
spec: { zone: north }
