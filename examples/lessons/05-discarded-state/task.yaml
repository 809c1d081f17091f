open: site/site.cue
checks:
  - says: Pass 1's grey page is still discarded
    reconciles:
      $first:
        steps:
          $first:
            passes:
              $first:
                discarded: true
                response: {desired: {resources: {page: {resource: {data: {colour: grey}}}}}}
  - says: The final pass wants `service`
    reconciles:
      $first:
        steps:
          $first:
            passes:
              $last: {discarded: false, response: {desired: {resources: {service: {}}}}}
  - says: The Service and a teal page are applied
    reconciles:
      $last: {error: null, composed: {service: {kind: Service}, page: {data: {colour: teal}}}}
  - says: Another theme gives its own colour
    vary: {teal: green}
    reconciles:
      $last: {error: null, composed: {service: {kind: Service}, page: {data: {colour: green}}}}
  - says: Without the theme, the Service and a grey page are applied
    vary: {"name: ocean": "name: forest"}
    reconciles:
      $last: {error: null, composed: {service: {kind: Service}, page: {data: {colour: grey}}}}
