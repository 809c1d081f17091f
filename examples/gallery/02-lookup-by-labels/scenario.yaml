timeline:
  - at: 20s
    apply:
      apiVersion: v1
      kind: Service
      metadata:
        name: reviews
        namespace: default
        labels: {exposure: public}
