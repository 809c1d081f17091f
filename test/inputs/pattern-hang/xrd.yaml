apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: { name: apps.example.org }
spec:
  group: example.org
  scope: Namespaced
  names: { kind: App, plural: apps }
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
              properties:
                v: { type: string, pattern: "^([a-z0-9]+-?)+$" }
