apiVersion: v1
kind: ConfigMap
metadata: {name: source, namespace: every-flag}
data: {colour: blue}
