apiVersion: shop.example.org/v1
kind: Cache
metadata: { name: demo, namespace: team-a }
spec: { compositionSelector: { matchLabels: { plan: premum } } }
