# What else is in the cluster. There is no ConfigMap "shop-domain" yet.
apiVersion: v1
kind: ConfigMap
metadata:
  name: size-small
  namespace: default
data:
  memory: 128Mi
