# An Operation runs two steps with no XR, fetches what they require, creates one object and patches another. It runs only once.
until: 18s
timeline:
  - at: 10s
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: source, namespace: operation-applies}, data: {colour: red}}
