apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: unuseds.cloud.example.org
spec:
  group: cloud.example.org
  names: {kind: Unused, plural: unuseds}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                forProvider:
                  type: object
                  properties:
                    size: {type: integer}
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
