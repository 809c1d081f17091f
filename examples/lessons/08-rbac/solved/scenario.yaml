until: 5m

# Kinds that Crossplane may not read.
deny:
  - apiVersion: hr.example.org/v1
    kind: Team

timeline:
  - at: 150s
    grant:
      apiVersion: hr.example.org/v1
      kind: Team
