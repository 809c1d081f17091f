apiVersion: claim-syncs.example.org/v1
kind: Cache
metadata: {name: demo, namespace: claim-syncs}
spec:
  resourceRef: {apiVersion: claim-syncs.example.org/v1, kind: XCache, name: demo-xr}
  note: first
  writeConnectionSecretToRef: {name: cache-connection}
