crossplane: v2.3
until: 70s
timeline:
  - at: 10s
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: site-settings}, data: {size: large}}
