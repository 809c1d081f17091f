apiVersion: platform.example.org/v1
kind: Site
metadata:
  name: home
  namespace: team-a
spec: {}
