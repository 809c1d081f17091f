open: scenario.yaml
checks:
  - says: The first reconcile still stalls and fails
    reconciles:
      $first: {denied: [{kind: Team}], error: {$contains: Timeout}}
  - says: Access is granted later
    timeline: {$some: {type: grant}}
  - says: The page gets the team's address
    reconciles:
      $last: {error: null, composed: {page: {data: {owner: payments@example.org}}}}
  - says: It follows another team's address
    vary: {payments: search}
    reconciles:
      $last: {error: null, composed: {page: {data: {owner: search@example.org}}}}
