apiVersion: demo.example.org/v1
kind: Site
metadata:
  name: docs
  namespace: default
spec:
  # Try "staging", and see which values change.
  stage: production
