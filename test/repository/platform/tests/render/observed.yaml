apiVersion: cloud.example.org/v1
kind: RDSInstance
metadata:
  annotations: {crossplane.io/composition-resource-name: instance}
spec:
  forProvider: {storageGB: 20}
