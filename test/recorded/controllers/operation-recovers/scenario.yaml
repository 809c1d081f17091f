# An Operation watches nothing: it finds the object at its fifth attempt, after waits of 1, 2, 4 and 8 seconds.
until: 28s
timeline:
  - at: 13s
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: source, namespace: operation-recovers}, data: {}}
