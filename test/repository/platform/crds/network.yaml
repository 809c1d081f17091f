apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: vpcs.cloud.example.org
spec:
  group: cloud.example.org
  names: {kind: VPC, plural: vpcs}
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
                    region: {type: string}
                    cidrBlock: {type: string}
            status:
              type: object
              x-kubernetes-preserve-unknown-fields: true
