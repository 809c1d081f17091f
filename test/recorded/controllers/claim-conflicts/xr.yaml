apiVersion: claim-conflicts.example.org/v1
kind: Cache
metadata: {name: demo, namespace: claim-conflicts}
spec:
  resourceRef: {apiVersion: claim-conflicts.example.org/v1, kind: XCache, name: demo-xr}
  writeConnectionSecretToRef: {name: taken}
