open: site/site.cue
checks:
  - says: Pass 1 survives a `theme` that is seeded empty
    reconciles:
      $first:
        steps:
          $first:
            passes:
              $first: {seededEmpty: {$some: theme}, verdict: requirements-changed}
  - says: Pass 2 receives the ConfigMap
    reconciles:
      $first:
        steps:
          $first:
            passes:
              - {}
              - request: {requiredResources: {theme: {items: [{}]}}}
  - says: "`page` is applied in teal"
    reconciles:
      $last: {error: null, composed: {page: {data: {colour: teal}}}}
  - says: It follows another theme
    vary: {ocean: forest, teal: green}
    reconciles:
      $last: {error: null, composed: {page: {data: {colour: green}}}}
