apiVersion: apiextensions.crossplane.io/v1
kind: Composition
metadata:
  name: platform
spec:
  compositeTypeRef:
    apiVersion: demo.example.org/v1
    kind: Platform
  mode: Pipeline
  pipeline:
    - step: compose
      functionRef:
        name: function-go-templating
      input:
        apiVersion: gotemplating.fn.crossplane.io/v1beta1
        kind: GoTemplate
        source: Inline
        inline:
          template: |
            apiVersion: net.example.org/v1
            kind: Network
            metadata:
              annotations:
                {{ setResourceNameAnnotation "network" }}
            spec:
              forProvider: {cidr: 10.0.0.0/16}
            {{- range $index, $zone := (getCompositeResource .).spec.zones }}
            ---
            apiVersion: net.example.org/v1
            kind: Subnet
            metadata:
              annotations:
                {{ setResourceNameAnnotation (print "subnet-" $zone) }}
            spec:
              forProvider: {zone: {{ quote $zone }}, cidr: 10.0.{{ $index }}.0/24}
            {{- end }}
            ---
            apiVersion: compute.example.org/v1
            kind: Cluster
            metadata:
              annotations:
                {{ setResourceNameAnnotation "cluster" }}
            spec:
              forProvider: {nodes: 3}

    # The sequencer reads the readiness that earlier steps have set, so this must come before it.
    - step: ready
      functionRef:
        name: function-auto-ready

    - step: sequence
      functionRef:
        name: function-sequencer
      input:
        apiVersion: sequencer.fn.crossplane.io/v1beta1
        kind: Input
        # Otherwise the XR would be Ready whenever the resources created so far are.
        resetCompositeReadiness: true
        rules:
          # Each entry is a regular expression, and waits for all those before it.
          - sequence: [network, subnet-.*, cluster]
