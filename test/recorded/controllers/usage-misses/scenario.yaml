# A Usage waits for its resource, with only events to show for it. A namespaced one is Ready, yet does not protect a cluster-scoped object.
until: 48s
timeline:
  - at: 10s
    apply: {apiVersion: usage-misses.example.org/v1, kind: Host, metadata: {name: late, namespace: usage-misses}}
  - at: 40s
    delete: {apiVersion: usage-misses.example.org/v1, kind: Zone, name: prod}
