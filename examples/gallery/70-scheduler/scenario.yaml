timeline:
  - at: 20s # Nobody requires this.
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {namespace: default, name: notes}}
  - at: 30s
    apply: {apiVersion: fleet.example.org/v1, kind: Cluster, metadata: {name: us-1}, spec: {region: us, slots: 2}}
