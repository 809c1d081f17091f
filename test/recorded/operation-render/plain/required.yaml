apiVersion: v1
kind: ConfigMap
metadata: {name: source, namespace: plain}
data: {colour: blue}
