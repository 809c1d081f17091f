open: site/site.cue
checks:
  - says: Pass 1 asks for `contact`
    reconciles:
      $first:
        steps:
          $first:
            passes:
              $first: {response: {requirements: {resources: {contact: {}}}}}
  - says: Pass 2 receives both, and is the last
    reconciles:
      $first:
        steps:
          $first:
            passes:
              - {}
              - request: {requiredResources: {theme: {items: [{}]}, contact: {items: [{}]}}}
  - says: The page has the colour and the email
    reconciles:
      $last: {error: null, composed: {page: {data: {colour: teal, email: help@example.org}}}}
  - says: They follow another theme and address
    vary: {ocean: forest, teal: green, help@: desk@}
    reconciles:
      $last: {error: null, composed: {page: {data: {colour: green, email: desk@example.org}}}}
