apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  namespace: team-a
  labels: {mirror: team-b}
data: {currency: EUR}
---
# An Operation may call only a function whose package declares the operation capability.
# The published function-go-templating does not, so this stands for your own build of it.
apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  name: function-go-templating-1
  labels: {pkg.crossplane.io/package: function-go-templating}
spec: {desiredState: Active, image: "example.org/function-go-templating:v1", revision: 1}
status:
  capabilities: [composition, operation]
