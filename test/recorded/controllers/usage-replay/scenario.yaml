# A ClusterUsage and a legacy Usage protect one object. The last to go replays the deletion that was refused.
until: 48s
timeline:
  - at: 10s
    delete: {apiVersion: usage-replay.example.org/v1, kind: Zone, name: prod}
  - at: 20s
    delete: {apiVersion: protection.crossplane.io/v1beta1, kind: ClusterUsage, name: usage-replay-by-label}
  - at: 30s
    delete: {apiVersion: usage-replay.example.org/v1, kind: Zone, name: prod}
  - at: 40s
    delete: {apiVersion: apiextensions.crossplane.io/v1beta1, kind: Usage, name: usage-replay-legacy}
