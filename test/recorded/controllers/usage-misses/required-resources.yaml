apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: zones.usage-misses.example.org}
spec:
  group: usage-misses.example.org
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
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: hosts.usage-misses.example.org}
spec:
  group: usage-misses.example.org
  scope: Namespaced
  names: {kind: Host, plural: hosts}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: usage-misses.example.org/v1
kind: Zone
metadata: {name: prod}
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata: {name: wrong-scope, namespace: usage-misses}
spec:
  of: {apiVersion: usage-misses.example.org/v1, kind: Zone, resourceRef: {name: prod}}
  reason: Production
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata: {name: too-early, namespace: usage-misses}
spec:
  of: {apiVersion: usage-misses.example.org/v1, kind: Host, resourceRef: {name: late}}
  reason: Needed
---
apiVersion: protection.crossplane.io/v1beta1
kind: Usage
metadata: {name: no-match, namespace: usage-misses}
spec:
  of: {apiVersion: usage-misses.example.org/v1, kind: Host, resourceSelector: {matchLabels: {tier: none}}}
  reason: Needed
