apiVersion: usage-teardown.example.org/v1
kind: Stack
metadata: {name: demo, namespace: usage-teardown}
spec: {}
