timeline:
  - at: 10s
    provider: {resource: cluster, ready: true, status: {atProvider: {host: sessions.cache.internal}}}
  - at: 30s
    apply: {apiVersion: demo.example.org/v1, kind: Cache, metadata: {namespace: team-a, name: sessions}, spec: {size: large}}
