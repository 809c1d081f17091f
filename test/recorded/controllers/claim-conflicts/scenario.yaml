# A claim cannot take over a Secret of another type, and a second claim cannot take over its XR.
until: 18s
timeline:
  - at: 10s
    apply:
      apiVersion: claim-conflicts.example.org/v1
      kind: Cache
      metadata: {name: second, namespace: claim-conflicts}
      spec: {resourceRef: {apiVersion: claim-conflicts.example.org/v1, kind: XCache, name: demo-xr}}
