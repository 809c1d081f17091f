apiVersion: platform.example.org/v1
kind: Bucket
metadata:
  name: logs
  namespace: team-a
spec:
  purpose: logs
