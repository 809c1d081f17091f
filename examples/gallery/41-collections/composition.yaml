apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: messaging
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Messaging
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: function-hcl
      input:
        apiVersion: hcl.fn.crossplane.io/v1beta1
        kind: HclInput
        source: Inline
        hcl: |
          -- queues.hcl --
          locals {
            region = req.composite.spec.region
            # A set is keyed by value, so a member keeps its name when the list is reordered.
            names = toset(req.composite.spec.queues)
          }

          # Makes queue-orders and queue-refunds.
          resources queue {
            for_each = names
            template {
              body = {
                apiVersion = "sqs.aws.m.upbound.io/v1beta1"
                kind       = "Queue"
                spec       = { forProvider = { region = region, name = each.key } }
              }
            }

            # req.resources.queue lists the members that exist.
            composite status {
              body = { queueArns = [for q in req.resources.queue : q.status.atProvider.arn] }
            }
          }
          -- alarms.hcl --
          # Each member is deferred by itself. A for_each cannot be, so it uses only the XR.
          resources alarm {
            for_each = names
            template {
              locals {
                queue = req.resource["queue-${each.key}"]
              }
              body = {
                apiVersion = "cloudwatch.aws.m.upbound.io/v1beta1"
                kind       = "MetricAlarm"
                spec = {
                  forProvider = {
                    region           = region
                    metricName       = "ApproximateAgeOfOldestMessage"
                    alarmDescription = "Messages are waiting in ${queue.status.atProvider.arn}"
                  }
                }
              }
            }
          }
    - step: ready
      functionRef:
        name: function-auto-ready
