apiVersion: demo.example.org/v1
kind: Site
metadata:
  name: blog
  namespace: default
spec:
  settings: site-settings
