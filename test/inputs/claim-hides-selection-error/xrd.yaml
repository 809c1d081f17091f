apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: { name: xcaches.shop.example.org }
spec:
  group: shop.example.org
  names: { kind: XCache, plural: xcaches }
  claimNames: { kind: Cache, plural: caches }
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
              properties: {}
