apiVersion: claim-hides-error.example.org/v1
kind: Cache
metadata: {name: demo, namespace: claim-hides-error}
spec:
  resourceRef: {apiVersion: claim-hides-error.example.org/v1, kind: XCache, name: demo-xr}
  compositionSelector: {matchLabels: {plan: premum}}
