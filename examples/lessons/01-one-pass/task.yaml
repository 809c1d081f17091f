open: site/site.cue
checks:
  - says: "`page` starts out teal, like the XR"
    reconciles:
      $first: {composed: {page: {data: {colour: teal}}}}
  - says: It turns plum when the XR does
    reconciles:
      $last: {error: null, composed: {page: {data: {colour: plum}}}}
  - says: The XR is Ready
    reconciles:
      $last:
        composed: {page: {}}
        composite: {status: {conditions: {$some: {type: Ready, status: "True"}}}}
  - says: It follows any other colour
    vary: {teal: amber, plum: olive}
    reconciles:
      $first: {composed: {page: {data: {colour: amber}}}}
      $last: {error: null, composed: {page: {data: {colour: olive}}}}
