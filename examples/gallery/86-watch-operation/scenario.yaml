timeline:
  - at: 30s
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: team-a, name: prices}, data: {currency: USD}}
