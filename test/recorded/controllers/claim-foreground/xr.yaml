apiVersion: claim-foreground.example.org/v1
kind: Cache
metadata: {name: demo, namespace: claim-foreground}
spec:
  resourceRef: {apiVersion: claim-foreground.example.org/v1, kind: XCache, name: demo-xr}
  compositeDeletePolicy: Foreground
