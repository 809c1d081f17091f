open: site/site.cue
checks:
  - says: The `theme` lookup finds its ConfigMap
    reconciles:
      $first:
        steps:
          $first:
            passes:
              $first: {fetched: {$some: {key: theme, objects: [ConfigMap default/ocean]}}}
  - says: The `banner` lookup is empty, and no error
    reconciles:
      $first:
        steps:
          $first:
            passes:
              $first: {fetched: {$some: {key: banner, objects: [], error: null}}}
  - says: "`page` is applied in teal"
    reconciles:
      $last: {error: null, composed: {page: {data: {colour: teal}}}}
  - says: It follows another theme
    vary: {ocean: forest, teal: green}
    reconciles:
      $last: {error: null, composed: {page: {data: {colour: green}}}}
      $first:
        steps:
          $first:
            passes:
              $first: {response: {requirements: {resources: {theme: {matchName: forest}}}}}
