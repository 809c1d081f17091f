apiVersion: claim-remakes-xr.example.org/v1
kind: Cache
metadata: {name: demo, namespace: claim-remakes-xr}
spec:
  resourceRef: {apiVersion: claim-remakes-xr.example.org/v1, kind: XCache, name: demo-xr}
