apiVersion: demo.example.org/v1
kind: Cache
metadata:
  name: sessions
  namespace: team-a
spec:
  size: small
  writeConnectionSecretToRef:
    name: sessions-connection
