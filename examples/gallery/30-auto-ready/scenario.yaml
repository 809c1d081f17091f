timeline:
  - at: 10s
    provider: {resource: database, ready: true}
  - at: 20s # One replica of two is not enough.
    provider:
      resource: deployment
      status:
        updatedReplicas: 2
        availableReplicas: 1
        conditions: [{type: Available, status: "True"}]
  - at: 30s
    provider: {resource: deployment, status: {availableReplicas: 2}}
