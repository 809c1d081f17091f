# An Operation fails retryLimit times and stops for good.
until: 28s
timeline:
  - at: 20s
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: source, namespace: operation-gives-up}, data: {}}
