apiVersion: dev.crossplane.io/v1alpha1
kind: Project
metadata:
  name: sites
spec:
  repository: xpkg.example.org/acme/sites
  paths:
    functions: code
