timeline:
  # The pods come up.
  - at: 20s
    provider:
      resource: deployment
      status: {availableReplicas: 3}
