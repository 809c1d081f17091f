apiVersion: v1
kind: ConfigMap
metadata: {name: app, namespace: watch-changes, labels: {audit: "on"}}
data: {colour: blue}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: other, namespace: watch-changes}
data: {colour: grey}
