# A claim waits for its XR, takes its status, shared conditions and connection Secret, passes on edits unless paused, and deletes it.
until: 58s
timeline:
  - at: 10s
    provider: {resource: store, ready: true}
  - at: 20s
    apply: {apiVersion: claim-syncs.example.org/v1, kind: Cache, metadata: {name: demo, namespace: claim-syncs, labels: {team: a}}, spec: {size: large, note: null}}
  - at: 30s
    apply: {apiVersion: claim-syncs.example.org/v1, kind: Cache, metadata: {name: demo, namespace: claim-syncs, annotations: {crossplane.io/paused: "true"}}, spec: {size: huge}}
  - at: 40s
    apply: {apiVersion: claim-syncs.example.org/v1, kind: Cache, metadata: {name: demo, namespace: claim-syncs, annotations: {crossplane.io/paused: null}}}
  - at: 50s
    delete: {apiVersion: claim-syncs.example.org/v1, kind: Cache, namespace: claim-syncs, name: demo}
