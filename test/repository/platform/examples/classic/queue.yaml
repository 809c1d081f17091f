apiVersion: platform.example.org/v1
kind: Queue
metadata:
  name: jobs
  namespace: team-a
spec:
  fifo: true
