apiVersion: usage-keeps-undesired.example.org/v1
kind: Stack
metadata: {name: demo, namespace: usage-keeps-undesired}
spec: {}
