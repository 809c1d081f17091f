apiVersion: v1
kind: ConfigMap
metadata: {name: app, namespace: not-an-operation}
data: {}
