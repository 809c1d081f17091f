# A CronOperation creates an Operation on schedule and keeps the last two. A pause takes effect when it is next due.
until: 56s
timeline:
  - at: 7s
    apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: unrelated, namespace: cron-history}, data: {}}
  - at: 38s
    apply: {apiVersion: ops.crossplane.io/v1alpha1, kind: CronOperation, metadata: {name: cron-history, annotations: {crossplane.io/paused: "true"}}}
