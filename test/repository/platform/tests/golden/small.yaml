apiVersion: platform.example.org/v1
kind: Network
metadata:
  name: small
  namespace: team-a
spec:
  zones: [a]
