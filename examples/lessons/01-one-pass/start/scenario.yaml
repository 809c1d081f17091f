timeline:
  # Someone edits the XR.
  - at: 10s
    apply:
      apiVersion: demo.example.org/v1
      kind: Site
      metadata: {name: shop, namespace: default}
      spec: {colour: plum}
