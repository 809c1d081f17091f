# With compositeDeletePolicy Foreground, a claim outlives its XR, which outlives a composed resource that has a finalizer.
until: 38s
timeline:
  - at: 10s
    apply: {apiVersion: claim-foreground.example.org/v1, kind: Store, metadata: {name: store, finalizers: [example.org/provider]}}
  - at: 20s
    delete: {apiVersion: claim-foreground.example.org/v1, kind: Cache, namespace: claim-foreground, name: demo}
  - at: 30s
    apply: {apiVersion: claim-foreground.example.org/v1, kind: Store, metadata: {name: store, finalizers: null}}
