# What the provider reports, and when.
timeline:
  - at: 10s
    provider:
      resource: queue-orders
      ready: true
      status: {atProvider: {arn: "arn:aws:sqs:eu-west-1:123456789012:orders"}}
  - at: 20s
    provider:
      resource: queue-refunds
      ready: true
      status: {atProvider: {arn: "arn:aws:sqs:eu-west-1:123456789012:refunds"}}
  - at: 30s
    provider: {resource: alarm-orders, ready: true}
  - at: 30s
    provider: {resource: alarm-refunds, ready: true}
