apiVersion: people.example.org/v1
kind: Team
metadata:
  name: platform
spec:
  lead: platform-lead@example.org
