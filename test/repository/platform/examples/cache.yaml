apiVersion: platform.example.org/v1
kind: Cache
metadata:
  name: sessions
  namespace: team-a
spec: {}
