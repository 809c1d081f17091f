apiVersion: pkg.crossplane.io/v1
kind: Function
metadata: {name: function-go-templating}
spec: {package: "xpkg.crossplane.io/crossplane-contrib/function-go-templating:v0.12.2"}
