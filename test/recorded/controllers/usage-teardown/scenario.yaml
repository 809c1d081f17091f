# Usages turn Ready and refuse a deletion. When the XR goes, a finalizer on the Agent holds back the Host and the Network.
until: 110s
timeline:
  - at: 20s
    delete: {resource: host}
  - at: 30s
    apply: {apiVersion: usage-teardown.example.org/v1, kind: Agent, metadata: {name: agent, namespace: usage-teardown, finalizers: [example.org/provider]}}
  - at: 40s
    delete: {apiVersion: usage-teardown.example.org/v1, kind: Stack, namespace: usage-teardown, name: demo}
  - at: 54s
    apply: {apiVersion: usage-teardown.example.org/v1, kind: Agent, metadata: {name: agent, namespace: usage-teardown, finalizers: null}}
