open: templates/site.tmpl
checks:
  - says: The subnet finds the network by its selector
    reconciles:
      $last:
        composed:
          network: {}
          subnet:
            spec: {forProvider: {networkIdSelector: {}, networkId: null}}
            status: {conditions: {$some: {type: Ready, status: "True"}}}
  - says: The server waits for the subnet's id
    reconciles:
      $some: {applied: {server: created}}
      $none: {applied: {server: created}, composed: {$not: {subnet: {status: {atProvider: {}}}}}}
  - says: The XR ends up Ready
    reconciles:
      $last:
        error: null
        composed: {server: {}}
        composite: {status: {conditions: {$some: {type: Ready, status: "True"}}}}
  - says: A Site of another name comes up too
    vary: {shop: blog}
    reconciles:
      $last:
        composed: {server: {spec: {forProvider: {subnetId: {$contains: subnet-}}}}}
        composite: {status: {conditions: {$some: {type: Ready, status: "True"}}}}
