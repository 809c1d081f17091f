apiVersion: usage-replay.example.org/v1
kind: Stack
metadata: {name: demo, namespace: usage-replay}
spec: {}
