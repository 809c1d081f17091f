apiVersion: v1
kind: ConfigMap
metadata:
  name: platform
  namespace: platform-system
data:
  domain: apps.example.org
  ingressClass: nginx
---
apiVersion: v1
kind: Service
metadata:
  name: postgres
  namespace: default
  labels: {backend-for: orders}
spec:
  ports: [{port: 5432}]
---
apiVersion: v1
kind: Service
metadata:
  name: redis
  namespace: default
  labels: {backend-for: orders}
spec:
  ports: [{port: 6379}]
