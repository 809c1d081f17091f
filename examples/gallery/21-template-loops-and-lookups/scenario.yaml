timeline:
  - at: 30s
    apply: {apiVersion: geo.example.org/v1, kind: Region, metadata: {name: stockholm, labels: {area: europe}}}
  - at: 40s
    provider: {resource: replica-dublin, ready: true}
  - at: 40s
    provider: {resource: replica-frankfurt, ready: true}
  - at: 40s
    provider: {resource: replica-stockholm, ready: true}
