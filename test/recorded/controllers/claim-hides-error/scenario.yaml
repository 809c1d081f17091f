# The XR finds no Composition, and its claim is Synced and Waiting. Correcting the claim's selector mends both.
until: 18s
timeline:
  - at: 10s
    apply: {apiVersion: claim-hides-error.example.org/v1, kind: Cache, metadata: {name: demo, namespace: claim-hides-error}, spec: {compositionSelector: {matchLabels: {plan: premium}}}}
