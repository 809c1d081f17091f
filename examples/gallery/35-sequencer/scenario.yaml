timeline:
  - at: 10s
    provider: {resource: network, ready: true}
  - at: 20s
    provider: {resource: subnet-a, ready: true}
  - at: 30s
    provider: {resource: subnet-b, ready: true}
  - at: 40s
    provider: {resource: cluster, ready: true}
