timeline:
  - at: 20s
    provider: {xr: default/books-db, resource: instance, ready: true, status: {atProvider: {host: db-1.internal}}}
  - at: 40s
    apply: {apiVersion: demo.example.org/v1, kind: Shop, metadata: {namespace: default, name: books}, spec: {sizeGB: 50}}
