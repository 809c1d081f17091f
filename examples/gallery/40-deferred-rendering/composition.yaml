apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: site
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Site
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
          -- main.hcl --
          locals {
            cidr = req.composite.spec.cidr
            # Unknown until the provider has made the network.
            networkId = req.resource.network.status.atProvider.id
          }

          resource network {
            body = {
              apiVersion = "ec2.aws.m.upbound.io/v1beta1"
              kind       = "VPC"
              spec       = { forProvider = { region = "eu-west-1", cidrBlock = cidr } }
            }

            # A deferred block does not hold back the XR's Ready, so this does.
            # Once there is an id, the next step decides.
            ready {
              value = can(self.resource.status.atProvider.id) ? "READY_UNSPECIFIED" : "READY_FALSE"
            }
          }

          # A block that uses an unknown value is left out, and tried again next time.
          resource subnet {
            body = {
              apiVersion = "ec2.aws.m.upbound.io/v1beta1"
              kind       = "Subnet"
              spec = {
                forProvider = {
                  region    = "eu-west-1"
                  vpcId     = networkId
                  cidrBlock = cidrsubnet(cidr, 8, 1)
                }
              }
            }
          }
    - step: ready
      functionRef:
        name: function-auto-ready
