apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
metadata:
  name: stock-function-go-templating-1
  labels: {pkg.crossplane.io/package: stock-function-go-templating}
spec: {desiredState: Active, image: "xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.12.2", revision: 1}
status: {capabilities: [composition]}
