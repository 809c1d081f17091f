apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: network
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Network
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: function-patch-and-transform
      input:
        apiVersion: pt.fn.crossplane.io/v1beta1
        kind: Resources
        resources:
          - name: vpc
            base:
              apiVersion: net.example.org/v1
              kind: VPC
            patches:
              - fromFieldPath: spec.cidr
                toFieldPath: spec.forProvider.cidr
              # Later resources see the environment in the same call. They would see
              # the XR's status only on the next reconcile.
              - type: ToEnvironmentFieldPath
                fromFieldPath: status.atProvider.id
                toFieldPath: vpcId
          - name: subnet
            base:
              apiVersion: net.example.org/v1
              kind: Subnet
            patches:
              - type: FromEnvironmentFieldPath
                fromFieldPath: vpcId
                toFieldPath: spec.forProvider.vpcId
                # Remove this policy, and the Subnet is created at once, without a vpcId.
                policy:
                  fromFieldPath: Required
              - fromFieldPath: spec.cidr
                toFieldPath: spec.forProvider.cidr
                transforms:
                  - type: string
                    string: {type: Replace, replace: {search: /16, replace: /24}}
            readinessChecks:
              - type: MatchString
                fieldPath: status.atProvider.state
                matchString: available
