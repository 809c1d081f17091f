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
