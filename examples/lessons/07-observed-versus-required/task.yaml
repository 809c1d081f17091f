open: site/site.cue
checks:
  - says: No reconcile requires anything
    reconciles:
      $every:
        steps:
          $first:
            passes:
              - verdict: no-requirements
  - says: The first reconcile creates `db`, and knows no host
    reconciles:
      $first: {applied: {db: created}, composed: {$not: {page: {data: {host: db-7.example.org}}}}}
  - says: The page gets the host once it is reported
    reconciles:
      $last: {error: null, composed: {page: {data: {host: db-7.example.org}}}}
  - says: It follows another host, and has none before
    vary: {db-7: db-9}
    reconciles:
      $every: {error: null}
      $none: {composed: {page: {data: {host: db-7.example.org}}}}
      $last: {composed: {page: {data: {host: db-9.example.org}}}}
