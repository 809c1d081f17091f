open: templates/site.tmpl
checks:
  - says: The cluster still runs v1.20
    crossplane: v1.20
  - says: The theme is fetched through the old field
    reconciles:
      $first:
        steps:
          $first:
            passes:
              $first: {fetched: {$some: {field: extraResources, objects: [ConfigMap default/ocean]}}}
  - says: "`page` is applied in teal"
    reconciles:
      $last: {error: null, composed: {page: {data: {colour: teal}}}}
  - says: The colour comes from the theme
    vary: {teal: navy}
    reconciles:
      $last: {error: null, composed: {page: {data: {colour: navy}}}}
