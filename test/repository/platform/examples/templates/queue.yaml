apiVersion: platform.example.org/v1
kind: Queue
metadata:
  name: $QUEUE_NAME
  namespace: team-a
spec: {}
