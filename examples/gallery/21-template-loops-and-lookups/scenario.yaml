timeline:
  - at: 30s
    apply: {apiVersion: geo.example.org/v1, kind: Region, metadata: {name: stockholm, labels: {area: europe}}}
