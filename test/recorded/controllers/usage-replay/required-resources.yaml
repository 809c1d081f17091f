apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: zones.usage-replay.example.org}
spec:
  group: usage-replay.example.org
  scope: Cluster
  names: {kind: Zone, plural: zones}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: usage-replay.example.org/v1
kind: Zone
metadata: {name: prod, labels: {tier: prod}}
---
apiVersion: protection.crossplane.io/v1beta1
kind: ClusterUsage
metadata: {name: usage-replay-by-label}
spec:
  of: {apiVersion: usage-replay.example.org/v1, kind: Zone, resourceSelector: {matchLabels: {tier: prod}}}
  reason: Production
---
apiVersion: apiextensions.crossplane.io/v1beta1
kind: Usage
metadata: {name: usage-replay-legacy}
spec:
  of: {apiVersion: usage-replay.example.org/v1, kind: Zone, resourceRef: {name: prod}}
  reason: Still needed
  replayDeletion: true
