# A WatchOperation starts an Operation for an object that exists, changes, gains or loses its label, or goes, and keeps the last three.
until: 48s
timeline:
  - at: 10s
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: app, namespace: watch-changes}, data: {colour: red}}
  - at: 20s
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: other, namespace: watch-changes, labels: {audit: "on"}}, data: {}}
  - at: 30s
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: app, namespace: watch-changes, labels: {audit: null}}, data: {}}
  - at: 40s
    delete: {apiVersion: v1, kind: ConfigMap, namespace: watch-changes, name: other}
