crossplane: v2.3
controller:
  realtime: false
  pollInterval: 25s
  responseCache: true
until: 90s

timeline:
  # Someone edits the theme.
  - at: 10s
    apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: ocean, namespace: default}
      data: {colour: navy}
