apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: stacks.usage-misses.example.org}
spec:
  group: usage-misses.example.org
  names: {kind: Stack, plural: stacks}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      referenceable: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties: {host: {type: boolean, default: true}}
            status:
              type: object
              properties: {}
