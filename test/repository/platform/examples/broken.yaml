apiVersion: platform.example.org/v1
kind: Network
metadata:
  name: broken
  namespace: team-a
spec:
  zones: [a, b
