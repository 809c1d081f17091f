apiVersion: usage-misses.example.org/v1
kind: Stack
metadata: {name: demo, namespace: usage-misses}
spec: {}
