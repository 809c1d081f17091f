apiVersion: platform.example.org/v1
kind: Network
metadata:
  name: three-zones
  namespace: team-a
spec:
  zones: [a, b, c]
