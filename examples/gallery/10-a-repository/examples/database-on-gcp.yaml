apiVersion: platform.example.org/v1
kind: Database
metadata:
  name: reports
  namespace: team-a
spec:
  storageGB: 100
  crossplane:
    compositionSelector:
      matchLabels: {cloud: gcp}
