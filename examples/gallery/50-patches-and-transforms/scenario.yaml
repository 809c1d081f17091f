timeline:
  - at: 10s
    provider: {resource: backups, ready: true}
  - at: 30s
    provider: {resource: instance, ready: true, status: {atProvider: {host: orders.db.example.org}}}
