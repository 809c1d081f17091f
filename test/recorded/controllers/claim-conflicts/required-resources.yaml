apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: stores.claim-conflicts.example.org}
spec:
  group: claim-conflicts.example.org
  scope: Cluster
  names: {kind: Store, plural: stores}
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
---
apiVersion: v1
kind: Secret
metadata: {name: taken, namespace: claim-conflicts}
type: Opaque
data: {a: Yg==}
