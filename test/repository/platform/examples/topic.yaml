apiVersion: platform.example.org/v1
kind: Topic
metadata:
  name: clicks
  namespace: team-a
spec: {}
