apiVersion: example.org/v1
kind: App
metadata: { name: demo, namespace: default }
spec: {}
