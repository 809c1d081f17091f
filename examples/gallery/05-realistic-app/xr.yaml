apiVersion: demo.example.org/v1
kind: WebService
metadata:
  name: orders
  namespace: default
spec:
  image: registry.example.org/orders:3.2.0
  # Try 50, which #Spec refuses.
  replicas: 3
  public: true
  env:
    LOG_LEVEL: info
