until: 28h
timeline:
  - at: 12h
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: team-a, name: stock, labels: {backup: nightly}}, data: {shelves: "12"}}
