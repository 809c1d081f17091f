controller:
  responseCache: true
  realtime: false
  pollInterval: 18s
until: 85s
timeline:
  - at: 10s
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: site-settings}, data: {size: large}}
