apiVersion: demo.example.org/v1
kind: Cache
metadata:
  name: sessions
  namespace: default
spec:
  area: europe
  memoryGiB: 4
