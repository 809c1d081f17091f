apiVersion: v1
kind: ConfigMap
metadata: {name: source, namespace: operation-applies}
data: {colour: blue}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: extra, namespace: operation-applies}
data: {kept: "1"}
