apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: store
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Store
  mode: Pipeline
  pipeline:
    - step: render
      functionRef:
        name: function-kcl
      input:
        apiVersion: krm.kcl.dev/v1alpha1
        kind: KCLInput
        spec:
          source: |
            oxr = option("params").oxr

            lookup = {
                apiVersion = "meta.krm.kcl.dev/v1alpha1"
                kind = "RequiredResources"
                requirements.tier = {
                    apiVersion = "v1"
                    kind = "ConfigMap"
                    name = "tier-" + oxr.spec.tier
                    namespace = oxr.metadata.namespace
                }
            }

            # Nothing has been delivered on pass 1.
            tiers = option("params").requiredResources?.tier or []
            print("tiers delivered:", len(tiers))

            items = [lookup] + [{
                apiVersion = "sql.example.org/v1"
                kind = "Database"
                metadata.annotations = {
                    "krm.kcl.dev/composition-resource-name" = "database"
                }
                spec.forProvider = {
                    storageGiB = int(tier.Resource.data.storageGiB)
                    backups = tier.Resource.data.backups
                }
            } for tier in tiers]
    - step: ready
      functionRef:
        name: function-auto-ready
