# The pipeline drops a resource that is in use. Crossplane takes the refusal for a conflict, and retries with no sign on the XR.
until: 28s
timeline:
  - at: 20s
    apply: {apiVersion: usage-keeps-undesired.example.org/v1, kind: Stack, metadata: {name: demo, namespace: usage-keeps-undesired}, spec: {host: false}}
