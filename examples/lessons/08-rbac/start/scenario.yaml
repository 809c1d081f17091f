until: 5m

# Kinds that no ClusterRole lets Crossplane read.
deny:
  - apiVersion: people.example.org/v1
    kind: Team

timeline: []
