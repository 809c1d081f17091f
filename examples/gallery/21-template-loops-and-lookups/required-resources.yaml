apiVersion: geo.example.org/v1
kind: Region
metadata:
  name: dublin
  labels: {area: europe}
spec: {code: eu-west-1}
---
apiVersion: geo.example.org/v1
kind: Region
metadata:
  name: frankfurt
  labels: {area: europe}
spec: {code: eu-central-1}
---
apiVersion: geo.example.org/v1
kind: Region
metadata:
  name: stockholm
spec: {code: eu-north-1}
