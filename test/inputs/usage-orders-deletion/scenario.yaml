timeline:
  - at: 5s
    provider: { resource: host, ready: true }
  - at: 5s
    provider: { resource: agent, ready: true }
  - at: 10s
    delete: { resource: host }
