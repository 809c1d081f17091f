apiVersion: platform.example.org/v1
kind: Report
metadata:
  name: weekly
  namespace: team-a
spec: {}
