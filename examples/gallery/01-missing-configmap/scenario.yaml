timeline:
  # Someone creates the missing ConfigMap. Crossplane watches what a function asked for, even when it found nothing.
  - at: 30s
    apply:
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: shop-domain, namespace: default}
      data: {host: shop.example.org}
