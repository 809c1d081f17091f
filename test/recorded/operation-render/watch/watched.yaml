apiVersion: v1
kind: ConfigMap
metadata: {name: app, namespace: watch}
data: {colour: red}
