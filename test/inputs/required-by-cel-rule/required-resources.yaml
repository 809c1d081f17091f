apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: streams.cloud.example.org }
spec:
  group: cloud.example.org
  scope: Namespaced
  names: { kind: Stream, plural: streams }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {} }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            status: { type: object, x-kubernetes-preserve-unknown-fields: true }
            spec:
              type: object
              x-kubernetes-validations:
                - rule: has(self.forProvider.shards)
                  message: shards must be given
              properties:
                forProvider:
                  type: object
                  properties:
                    zone: { type: string }
                    shards: { type: number }
