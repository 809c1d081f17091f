until: 5m

# Kinds that no ClusterRole lets Crossplane read.
deny:
  - apiVersion: hr.example.org/v1
    kind: Team

timeline: []
