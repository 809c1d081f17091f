timeline:
  - at: 20s
    delete: {apiVersion: v1, kind: ConfigMap, namespace: default, name: green}
