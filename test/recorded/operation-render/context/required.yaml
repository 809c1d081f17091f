apiVersion: v1
kind: ConfigMap
metadata: {name: source, namespace: context}
data: {colour: blue}
