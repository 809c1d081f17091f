providers: auto
timeline:
  - at: 20s
    delete: {resource: cluster}
  - at: 40s
    delete: {apiVersion: demo.example.org/v1, kind: Platform, namespace: default, name: shop}
