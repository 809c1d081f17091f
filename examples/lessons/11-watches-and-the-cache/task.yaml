open: scenario.yaml
checks:
  - says: The edit of the theme wakes the XR
    reconciles:
      $some: {triggers: {$some: {reason: watch, object: ConfigMap default/ocean}}}
  - says: A prefetched theme makes one pass enough
    reconciles:
      $some: {steps: [{passes: [{prefetched: [theme], verdict: already-delivered}]}]}
  - says: The page goes from teal to navy at 10s
    reconciles:
      $first: {composed: {page: {data: {colour: teal}}}}
      $some: {at: 10, composed: {page: {data: {colour: navy}}}}
  - says: Both colours come from the theme
    vary: {teal: green}
    reconciles:
      $first: {composed: {page: {data: {colour: green}}}}
      $some: {at: 10, composed: {page: {data: {colour: navy}}}}
