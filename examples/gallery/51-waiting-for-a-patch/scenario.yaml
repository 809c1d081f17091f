timeline:
  - at: 10s
    provider: {resource: vpc, ready: true, status: {atProvider: {id: vpc-0a1b}}}
  - at: 20s
    provider: {resource: subnet, status: {atProvider: {state: available}}}
