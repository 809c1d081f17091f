apiVersion: v1
kind: Service
metadata:
  name: cart
  namespace: default
  labels: {team: retail, exposure: public}
spec:
  ports: [{port: 8080}]
---
apiVersion: v1
kind: Service
metadata:
  name: catalog
  namespace: default
  labels: {team: retail, exposure: public}
spec:
  ports: [{port: 80}]
---
# Not public yet.
apiVersion: v1
kind: Service
metadata:
  name: reviews
  namespace: default
  labels: {team: retail}
spec:
  ports: [{port: 3000}]
---
# Another team's.
apiVersion: v1
kind: Service
metadata:
  name: invoices
  namespace: default
  labels: {team: billing, exposure: public}
spec:
  ports: [{port: 80}]
